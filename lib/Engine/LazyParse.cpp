//===- LazyParse.cpp - Deciding which function bodies to parse ------------===//

#include "LazyParse.h"

using namespace clang;

namespace attrlint {

bool LazyParse::tryToDefer(Decl &Owner) {
  FunctionDecl *Function = Owner.getAsFunction();
  if (!Function || Function->isInvalidDecl() ||
      Function->getLexicalDeclContext()->isFunctionOrMethod() ||
      Function->getParentFunctionOrMethod(/*LexicalParent=*/true))
    return false;
  bool IsUsers = U.isUserCode(Function->getLocation());
  if (IsUsers && (S.getLangOpts().CPlusPlus || Known.IsForOneUnit ||
                  U.isInMainFile(Function->getLocation())))
    return false;

  if (Known.Needed && Known.Needed->contains(Fingerprints::ofPlace(Owner)))
    return false;

  if (IsUsers)
    return Headers.tryToDefer(*Function);
  ArrayRef<Token> Tokens = Bodies.read();
  if (!Tokens.empty() && !Templates.namesUserCode(Tokens)) {
    Bodies.defer(Owner);
    return true;
  }
  Bodies.putBack();
  return false;
}

void LazyParse::see(Decl &Declaration) {
  auto *Function = dyn_cast<FunctionDecl>(&Declaration);
  if (Function)
    Headers.see(*Function);
  if (!Function || !Function->isTemplateInstantiation()) {
    Templates.see(Declaration);
  } else if (Function->hasSkippedBody()) {
    Bodies.noteSkipped(*Function);
    SkippedInstances.push_back(Function);
  }
}

void LazyParse::beginChecks() {
  Bodies.endUnit();
  Headers.endUnit();
  // Each instantiation can lead to more.
  for (size_t Next = 0; Next != SkippedInstances.size();)
    if (const FunctionDecl *Instance = SkippedInstances[Next++];
        Templates.mayInstantiateUserCode(*Instance))
      Bodies.parse(*Instance);
}

void LazyParse::endChecks() {
  // Hosts compare how often two readings of a file ask for packing.
  for (const WrittenAttribute &Each : U.attributes().all())
    if (Each.Name == "packed")
      Headers.noteRelevant(Each.NameLoc);
  Headers.learn();
  if (Known.Needed)
    for (const Decl *Owner : Bodies.parsedLate())
      Known.Needed->insert(Fingerprints::ofPlace(*Owner));
}

} // namespace attrlint

//===- Inspection.cpp - How a check looks at a unit -----------------------===//

#include "Inspection.h"
#include "attrlint/Analysis/Functions.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace attrlint {

namespace {

AST_MATCHER(FunctionDecl, hasWrittenBody) {
  return Node.doesThisDeclarationHaveABody() && !isWrittenOnDemand(Node);
}

AST_MATCHER(VarDecl, isInitializedOutsideFunctions) {
  return Node.isFileVarDecl() && Node.hasInit();
}

} // namespace

static std::vector<Decl *> scopeOfMatchers(Unit &U) {
  std::vector<Decl *> Scope = U.fileScope().OfUser;
  if (!U.context().getLangOpts().CPlusPlus)
    return Scope;
  // Instances are reached through the primary template, which may not be ours.
  for (const Decl *Each : U.fileScope().OfUser)
    if (const auto *Partial =
            dyn_cast<ClassTemplatePartialSpecializationDecl>(Each);
        Partial &&
        !U.isUserCode(Partial->getSpecializedTemplate()->getLocation()))
      for (auto *Instance :
           Partial->getSpecializedTemplate()->specializations())
        if (Instance->getTemplateInstantiationPattern() == Partial)
          Scope.push_back(Instance);
  return Scope;
}

Inspection::Inspection(Unit &U) : U(U) {
  // These come first, so that they run before any check's matcher on the node.
  auto Enter = [this](Unit &, const DeclaratorDecl &Owner) { enter(Owner); };
  onMatch<DeclaratorDecl>(functionDecl(hasWrittenBody()), Enter);
  onMatch<DeclaratorDecl>(varDecl(isInitializedOutsideFunctions()), Enter);
}

/// Whether code can run Owner without naming it in this unit.
static bool isEntryPoint(const DeclaratorDecl &Owner, const Unit &U) {
  if (isRoot(Owner))
    return true;
  if (const auto *Function = dyn_cast<FunctionDecl>(&Owner)) {
    if (isVirtual(*Function) || isa<CXXDestructorDecl>(Function) ||
        (!Function->isInlined() && Function->isExternallyVisible()))
      return true;
  } else if (Owner.isExternallyVisible()) {
    return true;
  }
  return U.isInMainFile(Owner.getLocation());
}

void Inspection::enter(const DeclaratorDecl &Owner) {
  if (!Owner.getParentFunctionOrMethod())
    Enclosing.clear();
  Enclosing.push_back(&Owner);
  if (isEntryPoint(Owner, U))
    schedule(&Owner);
}

static bool canBeInspected(const DeclaratorDecl &Owner) {
  return !Owner.isTemplated() && !Owner.isInvalidDecl();
}

void Inspection::scheduleSuspects() {
  for (auto [Owner, Confirms] : Suspects) {
    if (!canBeInspected(*Owner) || U.isInMainFile(Owner->getLocation()) ||
        (Confirms && !Confirms(Body(U, *Owner))))
      continue;
    U.noteRelevant(Owner->getEndLoc());
    schedule(Owner);
  }
}

void Inspection::schedule(const ValueDecl *Used) {
  if (const auto *Function = dyn_cast_or_null<FunctionDecl>(Used)) {
    if (const FunctionDecl *Defined = nullptr;
        Function->hasBody(Defined) && !U.get<Functions>().isLibrary(*Defined))
      Scheduled.insert(Defined);
  } else if (const auto *Variable = dyn_cast_or_null<VarDecl>(Used);
             Variable && Variable->isFileVarDecl()) {
    if (const VarDecl *Defined = nullptr;
        Variable->getAnyInitializer(Defined) &&
        U.isUserCode(Defined->getLocation()))
      Scheduled.insert(Defined);
  }
}

void Inspection::inspect(const DeclaratorDecl &Owner, bool IsEmitted) {
  if (!canBeInspected(Owner))
    return;
  if (const auto *Function = dyn_cast<FunctionDecl>(&Owner))
    U.record(Definition{U.get<Functions>().refTo(*Function)});
  if (U.errors().damages(Owner.getSourceRange()))
    return;

  Body Code(U, Owner);
  for (const Call &Called : Code.calls())
    schedule(Called.Callee);
  for (const Stmt *Node : Code.nodes()) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(Node))
      schedule(Name->getDecl());
    else if (const auto *Lambda = dyn_cast<LambdaExpr>(Node))
      schedule(Lambda->getCallOperator());
  }
  for (auto *Handle : BodyHandlers)
    Handle(Code);
  if (IsEmitted)
    for (auto *Handle : EmittedBodyHandlers)
      Handle(Code);
}

void Inspection::run() {
  std::vector<Decl *> Before = U.context().getTraversalScope();
  std::vector<Decl *> Scope = scopeOfMatchers(U);
  // Asking for a node's parent then maps the user's code only.
  U.context().setTraversalScope(Scope);
  Patterns.match(Scope, U.context());
  U.context().setTraversalScope(Before);
  // Inspecting one body schedules those that it uses.
  if (!BodyHandlers.empty() || !EmittedBodyHandlers.empty()) {
    size_t Next = 0;
    while (Next != Scheduled.size())
      inspect(*Scheduled[Next++], /*IsEmitted=*/true);
    scheduleSuspects();
    while (Next != Scheduled.size())
      inspect(*Scheduled[Next++], /*IsEmitted=*/false);
  }
  for (auto *Handle : EndHandlers)
    Handle(U);
}

void inspect(Unit &Parsed, ArrayRef<const Check *> Checks) {
  Inspection Run(Parsed);
  for (const Check *C : Checks)
    C->Register(Run);
  Run.run();
}

} // namespace attrlint

//===- AliasMismatch.cpp - attr-alias-mismatch ----------------------------===//
//
// Finds an alias whose type does not fit its target, by comparing the two as
// Link/Shapes sees them. Some differences matter only if the target returns,
// which the link step asks of Exits.
//
//===----------------------------------------------------------------------===//

#include "Exits/Verdicts.h"
#include "Link/ObjectFile.h"

using namespace clang;

namespace attrlint {

using checks::AliasMismatch;

namespace {

/// A finding that holds if the alias's target is known to return.
struct AliasIfReturning {
  Finding Found;
  /// The target's comes first, and then those of what it calls in its unit.
  std::vector<ExitGraph> Graphs;

  auto operator<=>(const AliasIfReturning &) const = default;
};

} // namespace

static void reportIfReturning(Finding Found, const FunctionDecl &Target,
                              Unit &U) {
  if (Target.isNoReturn() || !Target.doesThisDeclarationHaveABody())
    return;
  AliasIfReturning Question{std::move(Found)};
  llvm::SetVector<const FunctionDecl *> Reached;
  Reached.insert(&Target);
  for (size_t Next = 0; Next != Reached.size(); ++Next) {
    const FunctionDecl &Function = *Reached[Next];
    if (U.errors().damages(Function.getSourceRange()))
      return;
    Question.Graphs.push_back(buildExitGraph(Function, U));
    Body Code(U, Function);
    for (const Call &Called : Code.calls())
      if (const FunctionDecl *Defined = nullptr;
          Called.Callee && Called.Callee->hasBody(Defined) &&
          !Defined->isTemplateInstantiation() &&
          !U.get<Functions>().isLibrary(*Defined))
        Reached.insert(Defined);
  }
  U.record(std::move(Question));
}

static bool isHarmless(const Difference &Each, const SymbolShape &Alias,
                       const SymbolShape &Target, bool IsWeak) {
  switch (Each.What) {
  // One default handler stands in for many kinds of function.
  case Difference::SpareParameter:
  case Difference::SpareResult:
    return IsWeak;
  // An alias may view the start of its target, or its bytes in another way.
  case Difference::Type:
  case Difference::Length:
    return Target.Size == 0 || Alias.Size == Target.Size ||
           (Alias.Size < Target.Size &&
            (Alias.IsArray || Target.IsArray ||
             Target.Value.Kind == ValueShape::Record));
  default:
    return false;
  }
}

/// A macro that makes both, as for system calls, converts types on purpose.
static bool areMadeTogether(const Decl &Alias, const Decl &Target,
                            const SourceManager &SM) {
  return SM.getExpansionLoc(Alias.getLocation()) ==
         SM.getExpansionLoc(Target.getLocation());
}

static void checkAlias(const DeclaratorDecl &Alias, Unit &U) {
  auto &Symbols = U.get<UnitSymbols>();
  const DeclaratorDecl *Target = &Alias;
  for (llvm::SmallPtrSet<const Decl *, 4> Seen; Target->hasAttr<AliasAttr>();)
    if (Target = Symbols.targetOf(*Target);
        !Target || !Seen.insert(Target).second)
      return;
  // `#pragma weak A = B` copies the type of B.
  if (Target->hasAttr<IFuncAttr>() || Alias.isImplicit())
    return;
  auto Describe = [&](StringRef Own, StringRef Other) {
    return AliasMismatch
        .defect(U.locate(Alias.getLocation()),
                format("alias '{0}' {1}, but its target '{2}' {3}",
                       Alias.getNameAsString(), Own, Target->getNameAsString(),
                       Other))
        .note(U.locate(Target->getLocation()), "the target is defined here");
  };

  SymbolShape Own = shapeOf(Alias, U), Other = shapeOf(*Target, U);
  const auto *Function = dyn_cast<FunctionDecl>(Target);
  // The assembly in a naked function follows no prototype.
  if (Function && Function->hasAttr<NakedAttr>() && isa<FunctionDecl>(Alias))
    return;
  for (const Difference &Each : compare(Own, Other)) {
    if (isHarmless(Each, Own, Other, Alias.isWeak()) ||
        (Each.What == Difference::Parameter &&
         areMadeTogether(Alias, *Target, U.sources())))
      continue;
    Finding Found = Describe(Each.Expected, Each.Actual);
    if (Each.What == Difference::MissingResult && Alias.isWeak())
      return reportIfReturning(std::move(Found), *Function, U);
    return U.report(std::move(Found));
  }
  if (Function && cast<FunctionDecl>(Alias).isNoReturn())
    reportIfReturning(Describe("is declared noreturn", "returns"), *Function,
                      U);
}

static void registerCheck(Inspection &I) {
  I.onEnd([](Unit &U) {
    for (const DeclaratorDecl *Each : U.get<UnitSymbols>().definitions())
      if (Each->hasAttr<AliasAttr>() && U.isUserCode(Each->getLocation()))
        checkAlias(*Each, U);
  });
}

static void link(Program &Linked) {
  for (const AliasIfReturning &Question : Linked.all<AliasIfReturning>()) {
    // Apart, so that the answer does not depend on which other checks run.
    Summary Facts;
    for (const ExitGraph &Graph : Question.Graphs) {
      Facts.add(Definition{Graph.Function});
      Facts.add(Graph);
    }
    Program Part(Facts, /*IsWhole=*/false);
    FunctionId Target = *Part.ownDefinition(Question.Graphs.front().Function);
    if (Location Exit = judgeExits(Part)[Target].ReturnsAt)
      Linked.report(Finding(Question.Found).note(Exit, "it returns here"));
  }
}

const Check checks::AliasMismatch{"attr-alias-mismatch",
                                  "an alias whose type does not fit its target",
                                  registerCheck, link};

} // namespace attrlint

//===- InlineLinkage.cpp - attr-inline-linkage ----------------------------===//
//
// Finds an always_inline that cannot be honoured: the function is not inline,
// is noinline too, is recursive, or has no body. The link step finds C's inline
// functions that no file emits, or that two do.
//
//===----------------------------------------------------------------------===//

#include "Link/SymbolTable.h"
#include "attrlint/Analysis/BuildMarkers.h"
#include "attrlint/Analysis/Conditions.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Words.h"
#include "clang/AST/ASTLambda.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace attrlint {

using checks::InlineLinkage;

/// Null for Clang's and Microsoft's spellings, whose rules are not GCC's.
static const AlwaysInlineAttr *forcingOf(const FunctionDecl &Function) {
  const auto *Forcing = Function.getAttr<AlwaysInlineAttr>();
  return Forcing && !Forcing->isImplicit() && !Forcing->isClangAlwaysInline() &&
                 !Forcing->isKeywordAttribute()
             ? Forcing
             : nullptr;
}

static bool lacksInline(const FunctionDecl &Function) {
  return !Function.isInlined() && Function.isThisDeclarationADefinition() &&
         !Function.hasDefiningAttr() && !isLambdaCallOperator(&Function) &&
         llvm::none_of(Function.redecls(),
                       std::mem_fn(&FunctionDecl::isInlined));
}

namespace {

AST_MATCHER(FunctionDecl, isBadlyForced) {
  return Node.hasAttrs() &&
         (Node.hasAttr<NoInlineAttr>() || !Node.isInlined()) &&
         forcingOf(Node) && !Node.isTemplateInstantiation() &&
         (Node.hasAttr<NoInlineAttr>() || lacksInline(Node));
}

/// The calls that must be inlined.
struct ForcedCalls {
  explicit ForcedCalls(Unit &) {}
  struct Site {
    const FunctionDecl *Callee;
    const Expr *Node;
  };
  /// Those from one such function to another, by definition.
  llvm::MapVector<const FunctionDecl *, SmallVector<Site, 2>> Nested;
  /// By the callee, whose body is not in the unit.
  llvm::MapVector<const FunctionDecl *, SmallVector<SourceLocation>> Bodiless;
};

} // namespace

static FixOrRefusal addInline(const FunctionDecl &Function, Unit &U) {
  if (Function.isExternallyVisible() && !Function.isTemplated())
    return Note{{}, "with 'inline', other files could no longer link to it"};
  const LangOptions &Language = U.context().getLangOpts();
  std::string Word =
      (Language.C99 || Language.CPlusPlus) && !isMacro("inline", U)
          ? "inline"
          : "__inline__";
  SourceLocation Start = Function.getInnerLocStart();
  return makeFix(FixLevel::Safe, format("add '{0}'", Word),
                 {Start.isFileID() && textOf(U, Start) == "static"
                      ? insertAfter(U, Start, " " + Word)
                      : insertBefore(U, Start, Word + " ")});
}

static void checkDeclaration(Unit &U, const FunctionDecl &Function) {
  Location At = U.locate(Function.getLocation());
  Location Forcing = U.locate(forcingOf(Function)->getLocation());
  std::string Name = Function.getNameAsString();
  if (const auto *Barring = Function.getAttr<NoInlineAttr>()) {
    // Only the declaration that completes the pair. `naked` and `optnone` imply
    // noinline, and compilers have their own errors for them.
    const FunctionDecl *Previous = Function.getPreviousDecl();
    if (Barring->isImplicit() ||
        (Previous && Previous->hasAttr<NoInlineAttr>() && forcingOf(*Previous)))
      return;
    U.report(InlineLinkage
                 .defect(At, format("'{0}' is both always_inline and noinline, "
                                    "and compilers differ on which wins",
                                    Name))
                 .note(Forcing, "always_inline is here")
                 .note(U.locate(Barring->getLocation()), "noinline is here"));
    return;
  }
  Finding Found = InlineLinkage.defect(
      At, format("'{0}' is always_inline but not inline, so GCC warns that it "
                 "might not be inlined",
                 Name));
  if (Function.getAttr<AlwaysInlineAttr>()->isInherited())
    Found.note(Forcing, "always_inline is here");
  U.report(Found.offer(addInline(Function, U)));
}

static bool isForced(const FunctionDecl *Function) {
  return Function && forcingOf(*Function->getMostRecentDecl()) &&
         !isVirtual(*Function) && !Function->isConsteval();
}

static void recordCalls(const Body &Code) {
  Unit &U = Code.unit();
  bool IsNested = isForced(Code.function());
  for (const Call &Each : Code.calls()) {
    if (!isForced(Each.Callee))
      continue;
    auto &Calls = U.get<ForcedCalls>();
    if (const FunctionDecl *Defined = Each.Callee->getDefinition()) {
      if (IsNested)
        Calls.Nested[Code.function()].push_back({Defined, Each.Node});
    } else if (!patternOf(*Each.Callee).isDefined() &&
               !U.get<Functions>().isLibrary(*Each.Callee) &&
               !neverRuns(Code, *Each.Node)) {
      Calls.Bodiless[Each.Callee->getFirstDecl()].push_back(
          Each.Node->getExprLoc());
    }
  }
}

namespace {

class CycleFinder {
public:
  explicit CycleFinder(Unit &U) : U(U), Calls(U.get<ForcedCalls>()) {}

  void visit(const FunctionDecl *Function) {
    auto Found = Calls.Nested.find(Function);
    if (Found == Calls.Nested.end() || !Seen.insert(Function).second)
      return;
    for (const ForcedCalls::Site &Site : Found->second) {
      Path.emplace_back(Function, Site);
      const auto *Start = llvm::find_if(
          Path, [&](const Step &Each) { return Each.first == Site.Callee; });
      if (Start == Path.end())
        visit(Site.Callee);
      else
        report(ArrayRef(Start, Path.end()));
      Path.pop_back();
    }
  }

private:
  using Step = std::pair<const FunctionDecl *, ForcedCalls::Site>;

  void report(ArrayRef<Step> Cycle) {
    const FunctionDecl &First = *Cycle.front().first;
    Finding Found = InlineLinkage.defect(
        U.locate(First.getLocation()),
        format("'{0}' is always_inline, but it is recursive",
               First.getNameAsString()));
    for (const auto &[Caller, Site] : Cycle) {
      if (neverRuns(Body(U, *Caller), *Site.Node))
        return;
      if (Caller != &First)
        Found.note(
            U.locate(Caller->getLocation()),
            format("'{0}' is always_inline too", Caller->getNameAsString()));
      Found.note(U.locate(Site.Node->getExprLoc()),
                 format("it calls '{0}' here", Site.Callee->getNameAsString()));
    }
    if (U.isUserCode(First.getLocation()))
      U.report(Found);
  }

  Unit &U;
  ForcedCalls &Calls;
  SmallVector<Step> Path;
  llvm::DenseSet<const FunctionDecl *> Seen;
};

} // namespace

static void checkCalls(Unit &U) {
  auto &Calls = U.get<ForcedCalls>();
  CycleFinder Cycles(U);
  for (const FunctionDecl *Caller : llvm::make_first_range(Calls.Nested))
    Cycles.visit(Caller);
  // The link step can inline across files.
  if (U.preprocessor().isMacroDefined(LtoMarker) || !U.errors().all().empty())
    return;
  for (const auto &[Callee, Sites] : Calls.Bodiless) {
    Finding Found = InlineLinkage.defect(
        U.locate(Callee->getLocation()),
        format("'{0}' is always_inline, but a file that calls it has no body "
               "for it",
               Callee->getNameAsString()));
    for (SourceLocation Site : Sites)
      Found.note(U.locate(Site), "this call cannot be inlined");
    U.report(Found);
  }
}

static void registerCheck(Inspection &I) {
  I.share(gatherSymbols);
  I.onMatch<FunctionDecl>(functionDecl(isBadlyForced()), checkDeclaration);
  I.onEmittedBody(recordCalls);
  I.onEnd(checkCalls);
}

static void checkEmittedOnce(ArrayRef<SymbolTable::Entry> Entries,
                             Program &Linked) {
  const auto &Table = Linked.get<SymbolTable>();
  auto Emitted = llvm::filter_to_vector(Entries, [](const auto &Each) {
    return Each->Binding == DefinedSymbol::StrongInline && Each->At;
  });
  for (auto [Index, One] : llvm::enumerate(Emitted)) {
    for (const SymbolTable::Entry &Other : llvm::drop_begin(Emitted, Index)) {
      if (One->At != Other->At || One.Source == Other.Source ||
          Table.flagsFor(One.Source).AllowsDuplicates ||
          !Table.linkTogether(One.Source, Other.Source))
        continue;
      return Linked.report(InlineLinkage.defect(
          One->At,
          format("both {0} and {1} emit the inline function '{2}', so they do "
                 "not link; make it 'static inline'",
                 llvm::sys::path::filename(One.Source->Path),
                 llvm::sys::path::filename(Other.Source->Path), One->Name)));
    }
  }
}

static void link(Program &Linked) {
  const auto &Table = Linked.get<SymbolTable>();
  for (const auto &[Symbol, Entries] : Table.all()) {
    checkEmittedOnce(Entries, Linked);
    const SymbolTable::Entry &First = Entries.front();
    if (!Table.isDefined(Symbol) && Table.isRequired(Symbol) &&
        Table.seesWholeProgram(First.Source))
      Linked.report(InlineLinkage.defect(
          First->At,
          format(
              "no file has an external definition of the inline function "
              "'{0}', so any call that is not inlined fails to link; make it "
              "'static inline', or declare it 'extern' in one source file",
              First->Name)));
  }
}

const Check checks::InlineLinkage{
    "attr-inline-linkage",
    "an inline function that does not link, or cannot be inlined as demanded",
    registerCheck,
    link,
    /*IsOnByDefault=*/true,
    /*NeedsMoreThanFacts=*/true};

} // namespace attrlint

//===- AlignedArgument.cpp - attr-aligned-argument ------------------------===//
//
// Finds an alignment that is no power of two, or is otherwise invalid. This
// file judges the values that reach an allocator or a rounding. Claims works
// out such a value, Masks recognises a rounding, and Wrappers follows a value
// through functions in any file. Declarations covers attributes and pragmas.
//
//===----------------------------------------------------------------------===//

#include "Inspection.h"
#include "Parts.h"
#include "attrlint/Analysis/Allocators.h"
#include "attrlint/Analysis/Conditions.h"
#include "attrlint/Analysis/Constants.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Locals.h"
#include "attrlint/Analysis/Syntax.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace attrlint {

using checks::AlignedArgument;

namespace {

AST_MATCHER(BinaryOperator, roundsByInvalidConstant) {
  const ASTContext &Context = Finder->getASTContext();
  const Expr *Unit =
      roundingUnitOf(Node, Context, [](const Expr &E) -> const Expr & {
        return *E.IgnoreParenCasts();
      });
  std::optional<int64_t> Value =
      Unit ? constantOf(*Unit, Context) : std::nullopt;
  return Value && !Claim{*Value}.isPowerOfTwo();
}

AST_MATCHER_P(CallExpr, takesAlignment, const Unit *, U) {
  std::optional<Call> Called = asCall(Node);
  return Called && alignmentArgumentOf(*Called, *U);
}

} // namespace

static std::optional<Finding> judge(const Expr &Value, const Expr &Use,
                                    const Demand &Wanted, const Body &Code) {
  Unit &U = Code.unit();
  std::optional<Claim> Known = claimOf(Value, Code);
  if (!Known) {
    demandOfCallers(Value, Use, Wanted, Code);
    return std::nullopt;
  }
  std::string Complaint = complaintAbout(*Known, Wanted);
  if (Complaint.empty() || !U.isUserCode(Value.getExprLoc()) ||
      isGuarded(Value, Use, Code) || neverRuns(Code, Use))
    return std::nullopt;
  const Expr *Written = Value.IgnoreParenCasts();
  Finding Found =
      AlignedArgument.defect(U.locate(Written->getBeginLoc()), Complaint);
  if (const Expr &Origin = Code.get<Locals>().resolve(Value);
      &Origin != Written)
    Found.note(U.locate(Origin.getBeginLoc()), "the value comes from here");
  return Found;
}

static bool isAlignof(const Expr &E) {
  const auto *Trait =
      dyn_cast<UnaryExprOrTypeTraitExpr>(E.IgnoreParenImpCasts());
  return Trait && llvm::is_contained({UETT_AlignOf, UETT_PreferredAlignOf},
                                     Trait->getKind());
}

/// Whether E is `sizeof(T)`, or a multiple of it.
static bool isSize(const Expr &E) {
  const Expr *Core = E.IgnoreParenImpCasts();
  if (const auto *Product = dyn_cast<BinaryOperator>(Core))
    return Product->getOpcode() == BO_Mul &&
           (isSize(*Product->getLHS()) || isSize(*Product->getRHS()));
  return !sizedType(Core).isNull();
}

/// A size that is a power of two hides a swap, and the block is too small.
static bool areSwapped(const Expr &Alignment, const Expr &Size,
                       const ASTContext &Context) {
  return isSize(Alignment) && isAlignof(Size) &&
         constantOf(Alignment, Context).value_or(INT64_MAX) >
             constantOf(Size, Context);
}

static FixOrRefusal raiseToPointerSize(const Expr &Alignment,
                                       const Body &Code) {
  // A variable that serves only this call would be left unused.
  const Expr *Target = Alignment.IgnoreParenImpCasts();
  if (const Local *Info = Code.get<Locals>().find(asName(Target));
      Info && Info->Reads.size() == 1 && Info->Writes.size() == 1 &&
      Info->Writes.front().Value)
    Target = Info->Writes.front().Value->IgnoreParenImpCasts();
  // Anything but a literal may be larger in another build.
  bool IsLiteral =
      isa<IntegerLiteral>(Target) && Target->getExprLoc().isFileID();
  return makeFix(
      IsLiteral ? FixLevel::Safe : FixLevel::Unsafe, "use sizeof(void *)",
      {replace(Code.unit(), Target->getSourceRange(), "sizeof(void *)")});
}

static FixOrRefusal repair(const Call &Called, AlignmentArgument Shape,
                           const Body &Code) {
  Unit &U = Code.unit();
  const Expr &Alignment = *Called.Arguments[Shape.Index];
  Claim Value = claimOf(Alignment, Code).value_or(Claim{1, /*IsFactor=*/true});
  if (Shape.SizeIndex) {
    const Expr &Size = *Called.Arguments[*Shape.SizeIndex];
    std::optional<Claim> Other = claimOf(Size, Code);
    bool IsCertain = isAlignof(Size);
    if (Other && complaintAbout(*Other, {Shape.Least}).empty() &&
        (IsCertain || Value.IsFactor || Value.Number > Other->Number))
      return makeFix(IsCertain ? FixLevel::Safe : FixLevel::Suggestion,
                     "swap the size and the alignment",
                     {replace(U, Alignment.getSourceRange(),
                              textOf(U, Size.getSourceRange()).str()),
                      replace(U, Size.getSourceRange(),
                              textOf(U, Alignment.getSourceRange()).str())});
  }
  if (Code.function() && Code.function()->isTemplateInstantiation())
    return Note{{}, "other instantiations need other values"};
  if (Value.IsFactor || Value.Number >= int64_t(Shape.Least) ||
      (Value.Number != 0 && !Value.isPowerOfTwo()))
    return Note{{}, "the alignment that was meant is not known"};
  return raiseToPointerSize(Alignment, Code);
}

static void checkAllocation(const Call &Called, AlignmentArgument Shape,
                            const Body &Code) {
  Unit &U = Code.unit();
  const Expr &Alignment = *Called.Arguments[Shape.Index];
  // That is judged where an integer becomes one.
  if (Alignment.getType()->isAlignValT())
    return;
  Demand Wanted{Shape.Least, format("'{0}'", Called.Callee->getNameAsString())};
  std::optional<Finding> Found = judge(Alignment, *Called.Node, Wanted, Code);
  if (!Found && Shape.SizeIndex && U.isUserCode(Alignment.getExprLoc()) &&
      areSwapped(Alignment, *Called.Arguments[*Shape.SizeIndex], U.context()))
    Found = AlignedArgument.defect(
        U.locate(Alignment.getBeginLoc()),
        format("the size and the alignment for {0} are swapped", Wanted.By));
  if (Found)
    U.report(Found->offer(repair(Called, Shape, Code)));
}

static void checkMask(const BinaryOperator &And, const Body &Code) {
  if (const Expr *Unit = roundingUnitOf(And, Code.context(),
                                        [&](const Expr &E) -> const Expr & {
                                          return Code.get<Locals>().resolve(E);
                                        }))
    if (auto Found = judge(*Unit, And, {1, "rounding with a mask"}, Code))
      Code.unit().report(Found->offer(
          Note{{}, "round by division, or choose a power of two"}));
}

static void checkBody(const Body &Code) {
  Unit &U = Code.unit();
  for (const Call &Called : Code.calls()) {
    if (std::optional<AlignmentArgument> Shape = alignmentArgumentOf(Called, U))
      checkAllocation(Called, *Shape, Code);
    else if (Called.Callee && !isVirtual(*Called.Callee) &&
             !U.get<Functions>().isLibrary(*Called.Callee))
      recordArguments(Called, Code);
  }
  for (const Stmt *Node : Code.nodes()) {
    if (const auto *Binary = dyn_cast<BinaryOperator>(Node)) {
      checkMask(*Binary, Code);
    } else if (const auto *Cast = dyn_cast<ExplicitCastExpr>(Node);
               Cast && Cast->getType()->isAlignValT()) {
      const Expr *Value = Cast->getSubExpr();
      if (const auto *List = dyn_cast<InitListExpr>(Value);
          List && List->getNumInits() == 1)
        Value = List->getInit(0);
      if (auto Found = judge(*Value, *Cast, {1, "'std::align_val_t'"}, Code))
        U.report(*Found);
    }
  }
}

const Check checks::AlignedArgument{
    "attr-aligned-argument",
    "an alignment that is no power of two, or is otherwise invalid",
    [](Inspection &I) {
      I.lookAround(callExpr(takesAlignment(&I.unit())));
      // Rounding also happens outside any body: in enumerators, in array sizes.
      I.onMatch<BinaryOperator>(binaryOperator(roundsByInvalidConstant()),
                                [](Unit &U, const BinaryOperator &And) {
                                  checkMask(And, Body::around(U, And));
                                });
      I.onBody(checkBody);
      I.onEnd(checkDeclaredAlignments);
    },
    followWrappers};

} // namespace attrlint

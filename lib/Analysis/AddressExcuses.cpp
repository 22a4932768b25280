//===- AddressExcuses.cpp - Why a misaligned address may do no harm -------===//

#include "AddressExcuses.h"
#include "AddressSources.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Conditions.h"
#include "attrlint/Analysis/Constants.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Syntax.h"

using namespace clang;

namespace attrlint {

/// What C says about a parameter, if it compares one with a constant.
static std::optional<Precondition::Range> parameterRange(const Condition &C,
                                                         const Body &Code) {
  const Expr *Subject = C.Test->IgnoreParenImpCasts();
  Precondition::Range Range;
  const auto *Comparison = dyn_cast<BinaryOperator>(Subject);
  if (!C.Cases.empty()) {
    if (!C.Holds)
      return std::nullopt;
    Range.Least = *llvm::min_element(C.Cases);
    Range.Most = *llvm::max_element(C.Cases);
  } else if (Comparison &&
             (Comparison->isRelationalOp() || Comparison->isEqualityOp())) {
    Subject = Comparison->getLHS()->IgnoreParenImpCasts();
    BinaryOperatorKind Operator =
        C.Holds ? Comparison->getOpcode()
                : BinaryOperator::negateComparisonOp(Comparison->getOpcode());
    std::optional<int64_t> Bound =
        constantOf(*Comparison->getRHS(), Code.context());
    if (!Bound || Operator == BO_NE || *Bound == INT64_MAX ||
        *Bound == INT64_MIN)
      return std::nullopt;
    if (Operator != BO_LT && Operator != BO_LE)
      Range.Least = *Bound + int(Operator == BO_GT);
    if (Operator != BO_GT && Operator != BO_GE)
      Range.Most = *Bound - int(Operator == BO_LT);
  } else if (C.Holds) {
    Range.Least = 1;
  } else {
    Range.Least = Range.Most = 0;
  }

  const auto *Parameter = asName<ParmVarDecl>(Subject);
  const Local *Info = Code.get<Locals>().find(Parameter);
  if (!Info || !Parameter->getType()->isIntegerType())
    return std::nullopt;
  // A count that is used up only falls, so a lower bound held on entry too.
  if (Info->Writes.size() > 1) {
    if (Range.Least <= 0)
      return std::nullopt;
    Range.Most = INT64_MAX;
  }
  Range.Parameter = Parameter->getFunctionScopeIndex();
  return Range;
}

static bool testsRemainder(const Condition &C) {
  const auto *Test = dyn_cast<BinaryOperator>(C.Test->IgnoreParenImpCasts());
  if (Test && Test->isEqualityOp())
    Test = dyn_cast<BinaryOperator>(Test->getLHS()->IgnoreParenImpCasts());
  return Test && llvm::is_contained({BO_And, BO_Rem}, Test->getOpcode());
}

std::optional<Precondition> preconditionOf(const Stmt &Node, const Body &Code) {
  SmallVector<Condition> Conditions = conditionsOf(Code, Node);
  if (isDead(Conditions, Code.context()))
    return std::nullopt;
  Precondition When;
  for (const Condition &C : Conditions) {
    When.IsConditional |= !C.IsLoop && (C.Holds || !C.Cases.empty());
    When.TestsRemainder |= testsRemainder(C);
    if (std::optional<Precondition::Range> Range = parameterRange(C, Code))
      When.Ranges.push_back(*Range);
  }
  return When;
}

bool isFastPath(const Stmt &Node, const Body &Code) {
  if (!Code.function() ||
      !toleratesMisalignment(Code.context().getTargetInfo()))
    return false;
  const Directives &Seen = Code.unit().directives();
  SourceRange Whole = Code.function()->getBody()->getSourceRange();
  SourceLocation Loc =
      Code.unit().sources().getExpansionLoc(Node.getBeginLoc());
  return llvm::any_of(Seen.conditionalsIn(Whole), [&](SourceRange Group) {
    auto Overlaps = [&](SourceRange Branch) {
      return Branch.getBegin() < Group.getEnd() &&
             Group.getBegin() < Branch.getEnd();
    };
    return Group.getBegin() < Loc && Loc < Group.getEnd() &&
           llvm::any_of(Seen.skippedIn(Whole), Overlaps);
  });
}

static bool isDiscarded(const Stmt &Value, const Body &Code) {
  const Stmt *User = Code.user(Value);
  if (const auto *Binary = dyn_cast_or_null<BinaryOperator>(User))
    return Binary->isCommaOp() && isDiscarded(*Binary, Code);
  if (isa_and_nonnull<ImplicitCastExpr>(User))
    return isDiscarded(*User, Code);
  return isa_and_nonnull<ForStmt, CompoundStmt>(User);
}

bool ignoresAlignment(const Expr &Pointer, const Body &Code) {
  const ASTContext &Context = Code.context();
  const Stmt *User = Code.user(Pointer);
  if (!User)
    return false;
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(User))
    return !Cast->getType()->isVoidType() &&
           promisedAlignment(Cast->getType(), Context) == 1;
  // The intrinsics for unaligned vectors are given such pointers.
  if (std::optional<Call> Called = asCall(*User))
    return llvm::any_of(llvm::seq(Called->Arguments.size()), [&](size_t Index) {
      return Called->Arguments[Index]->IgnoreParens() == &Pointer &&
             isLoosePointer(Called->parameterType(Index), Context);
    });
  const auto *Unary = dyn_cast<UnaryOperator>(User);
  const auto *Binary = dyn_cast<BinaryOperator>(User);
  if (Binary && (Binary->isComparisonOp() || Binary->isAdditiveOp()) &&
      !Binary->getType()->isPointerType())
    return true;
  bool Steps = (Unary && Unary->isIncrementDecrementOp()) ||
               (Binary && Binary->isCompoundAssignmentOp());
  if (Steps && isDiscarded(*User, Code))
    return true;
  return (Steps || isa<ImplicitCastExpr>(User) ||
          (Binary && Binary->isAdditiveOp())) &&
         ignoresAlignment(*cast<Expr>(User), Code);
}

bool takesAnyAddress(const Call &Called, unsigned Index, Unit &U) {
  const FunctionDecl *Defined = definitionRunBy(Called);
  if (!Defined || Index >= Defined->getNumParams())
    return false;
  Body Callee(U, *Defined);
  auto IsLowered = [&](const DeclRefExpr *Read) {
    const Stmt *User = Callee.user(*Read);
    while (isa_and_nonnull<ImplicitCastExpr>(User))
      User = Callee.user(*User);
    // A `void *` may become anything again.
    const auto *Cast = dyn_cast_or_null<ExplicitCastExpr>(User);
    return Cast && Cast->getType()->isObjectPointerType() &&
           !Cast->getType()->isVoidPointerType() &&
           promisedAlignment(Cast->getType(), U.context()) == 1;
  };
  const Local *Info = Callee.get<Locals>().find(Defined->getParamDecl(Index));
  return Info && !Info->Escapes && !Info->Reads.empty() &&
         llvm::all_of(Info->Reads, IsLowered);
}

} // namespace attrlint

//===- Masks.cpp - Recognising rounding by its shape ----------------------===//

#include "Parts.h"
#include "attrlint/Analysis/Constants.h"
#include "attrlint/Analysis/Syntax.h"

using namespace clang;

namespace attrlint {

namespace {

class MaskReader {
public:
  MaskReader(const ASTContext &Context, Resolver Resolve)
      : Context(Context), Resolve(Resolve) {}

  const Expr *unitOf(const Expr &Value, const Expr &Mask) const {
    const auto *Negation = dyn_cast<UnaryOperator>(&Resolve(Mask));
    if (!Negation)
      return nullptr;
    const Expr *Unit = Negation->getSubExpr();
    if (Negation->getOpcode() == UO_Not) {
      const auto *Less = asBinary(&Resolve(*Unit), BO_Sub);
      if (!Less || constantOf(*Less->getRHS(), Context) != 1)
        return nullptr;
      Unit = Less->getLHS();
    } else if (Negation->getOpcode() != UO_Minus) {
      return nullptr;
    }
    if (adds(Value, *Unit))
      return Unit;
    // Rounding down looks like clearing flags, except in a helper that is given
    // the unit. `x & ~(x - 1)` isolates a bit.
    const Expr *Core = Unit->IgnoreParenCasts();
    bool IsGiven =
        asName<ParmVarDecl>(&Resolve(*Core)) ||
        (Context.getSourceManager().isMacroArgExpansion(Core->getExprLoc()) &&
         Negation->getOperatorLoc().isMacroID() && !isa<BinaryOperator>(Core));
    return IsGiven && Negation->getOpcode() == UO_Not && !isSame(Value, *Unit)
               ? Unit
               : nullptr;
  }

private:
  bool isSame(const Expr &A, const Expr &B) const {
    if (std::optional<int64_t> Value = constantOf(A, Context))
      return Value == constantOf(B, Context);
    llvm::FoldingSetNodeID First, Second;
    Resolve(A).Profile(First, Context, /*Canonical=*/true);
    Resolve(B).Profile(Second, Context, /*Canonical=*/true);
    return First == Second;
  }

  /// Whether Unit is among the terms of Sum.
  bool adds(const Expr &Sum, const Expr &Unit, unsigned Depth = 4) const {
    const auto *Binary = dyn_cast<BinaryOperator>(&Resolve(Sum));
    if (!Binary || !Binary->isAdditiveOp() || Depth == 0)
      return false;
    auto Has = [&](const Expr &Term) {
      return isSame(Term, Unit) || adds(Term, Unit, Depth - 1);
    };
    // In `(n - 1) & ~(n - 1)` nothing is added.
    return (Has(*Binary->getLHS()) &&
            (Binary->getOpcode() == BO_Add || Depth < 4 ||
             !isSame(*Binary->getLHS(), Unit))) ||
           (Binary->getOpcode() == BO_Add && Has(*Binary->getRHS()));
  }

  const ASTContext &Context;
  Resolver Resolve;
};

} // namespace

const Expr *roundingUnitOf(const BinaryOperator &And, const ASTContext &Context,
                           Resolver Resolve) {
  if ((And.getOpcode() != BO_And && And.getOpcode() != BO_AndAssign) ||
      And.isInstantiationDependent())
    return nullptr;
  MaskReader Reader(Context, Resolve);
  const Expr *Unit = Reader.unitOf(*And.getLHS(), *And.getRHS());
  return Unit ? Unit : Reader.unitOf(*And.getRHS(), *And.getLHS());
}

} // namespace attrlint

//===- Constants.cpp - The values of constant expressions -----------------===//

#include "attrlint/Analysis/Constants.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace attrlint {

bool isPlainlyVariable(const Expr &E) {
  const Expr *Core = E.IgnoreParenCasts();
  if (Core->isGLValue() && !Core->getType()->isScalarType())
    return false;
  while (const auto *Member = dyn_cast<MemberExpr>(Core)) {
    if (!isa<FieldDecl>(Member->getMemberDecl()))
      return false;
    Core = Member->getBase()->IgnoreParenCasts();
  }
  if (const auto *Name = dyn_cast<DeclRefExpr>(Core))
    return isa<VarDecl>(Name->getDecl()) &&
           !Name->getType().isConstQualified() &&
           !Name->getType()->isArrayType();
  if (const auto *Unary = dyn_cast<UnaryOperator>(Core))
    return Unary->getOpcode() != UO_AddrOf &&
           isPlainlyVariable(*Unary->getSubExpr());
  if (const auto *Binary = dyn_cast<BinaryOperator>(Core)) {
    bool Right = isPlainlyVariable(*Binary->getRHS());
    if (Binary->isLogicalOp())
      return Right && isPlainlyVariable(*Binary->getLHS());
    return Right ||
           (!Binary->isCommaOp() && isPlainlyVariable(*Binary->getLHS()));
  }
  const auto *Called = dyn_cast<CallExpr>(Core);
  const FunctionDecl *Callee = Called ? Called->getDirectCallee() : nullptr;
  return Callee && !Callee->isConstexpr() && Callee->getBuiltinID() == 0;
}

std::optional<int64_t> constantOf(const Expr &E, const ASTContext &Context) {
  Expr::EvalResult Result;
  if (E.isValueDependent() || E.getType().isNull() || isPlainlyVariable(E) ||
      !E.EvaluateAsInt(Result, Context) ||
      Result.Val.getInt().getBitWidth() > 64)
    return std::nullopt;
  // An unsigned value above INT64_MAX wraps, which keeps its low bits.
  const llvm::APSInt &Value = Result.Val.getInt();
  return Value.isSigned() ? Value.getSExtValue()
                          : int64_t(Value.getZExtValue());
}

std::optional<bool> constantTruth(const Expr &Test, const ASTContext &Context) {
  bool Truth = false;
  if (Test.isValueDependent() || isPlainlyVariable(Test) ||
      !Test.EvaluateAsBooleanCondition(Truth, Context))
    return std::nullopt;
  return Truth;
}

bool isNullPointer(const Expr &E, ASTContext &Context) {
  return E.IgnoreParenCasts()->isNullPointerConstant(
             Context, Expr::NPC_ValueDependentIsNotNull) != Expr::NPCK_NotNull;
}

} // namespace attrlint

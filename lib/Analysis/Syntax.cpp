//===- Syntax.cpp - Small questions about one node of the AST -------------===//

#include "attrlint/Analysis/Syntax.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace attrlint {

const Expr *assignedBy(const Stmt &Node) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Node))
    return Binary->isAssignmentOp() ? Binary->getLHS() : nullptr;
  const auto *Unary = dyn_cast<UnaryOperator>(&Node);
  return Unary && Unary->isIncrementDecrementOp() ? Unary->getSubExpr()
                                                  : nullptr;
}

const Expr *pointerOf(const Expr &Lvalue) {
  const auto *Element = dyn_cast<ArraySubscriptExpr>(&Lvalue);
  return Element ? Element->getBase() : operandOf(&Lvalue, UO_Deref);
}

const Expr *addressedLvalue(const Expr &Pointer) {
  const Expr *Core = Pointer.IgnoreParens();
  const auto *Cast = dyn_cast<ImplicitCastExpr>(Core);
  if (!Cast)
    return operandOf(Core, UO_AddrOf);
  return Cast->getCastKind() == CK_NoOp
             ? addressedLvalue(*Cast->getSubExpr())
             : operandOf(Cast, CK_ArrayToPointerDecay);
}

const Expr *objectBehind(const Expr &Pointer) {
  return Pointer.getType()->isArrayType() ? &Pointer : addressedLvalue(Pointer);
}

const ValueDecl *namedBy(const Expr &Lvalue) {
  const Expr *Core = Lvalue.IgnoreParens();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Core)) {
    const Expr *Array = addressedLvalue(*Element->getBase());
    return Array ? namedBy(*Array) : nullptr;
  }
  if (const auto *Member = dyn_cast<MemberExpr>(Core))
    return Member->getMemberDecl();
  return asName(Core);
}

void forEachInitializedField(
    const InitListExpr &List,
    llvm::function_ref<void(const FieldDecl &, const Expr &)> Visit) {
  const RecordDecl *Record = List.getType()->getAsRecordDecl();
  if (!Record || List.isTransparent())
    return;
  ArrayRef<Expr *> Values = List.inits();
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    Values = Values.drop_front(
        std::min<size_t>(Class->getNumBases(), Values.size()));
  for (const FieldDecl *Field : Record->fields())
    if (!Values.empty() && !Field->isUnnamedBitField() &&
        (!Record->isUnion() || Field == List.getInitializedFieldInUnion()))
      if (const Expr *Value = Values.consume_front())
        Visit(*Field, *Value);
}

bool containsNode(const Stmt &E, llvm::function_ref<bool(const Stmt *)> Test) {
  return Test(&E) || llvm::any_of(E.children(), [&](const Stmt *Child) {
           return Child && containsNode(*Child, Test);
         });
}

const RecordDecl &writtenRecord(const RecordDecl &Record) {
  const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
  const RecordDecl *Pattern =
      Class ? Class->getTemplateInstantiationPattern() : nullptr;
  return *(Pattern ? Pattern : &Record);
}

const NamedDecl *declarationOf(QualType Type) {
  if (const auto *Typedef = Type->getAs<TypedefType>())
    return Typedef->getDecl();
  return Type->getAsTagDecl();
}

} // namespace attrlint

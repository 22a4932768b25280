//===- Interference.cpp - When a copy would be noticed --------------------===//

#include "Repairs.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Syntax.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace attrlint {

const Expr *dereferenceOf(const Expr &Pointer, const Body &Code) {
  const Stmt *User = Code.user(Pointer);
  return isa_and_nonnull<ArraySubscriptExpr, MemberExpr>(User) ||
                 operandOf(User, UO_Deref)
             ? cast<Expr>(User)
             : nullptr;
}

Usage usageOf(const Expr &Lvalue, const Body &Code) {
  const Stmt *User = Code.user(Lvalue);
  if (!User)
    return Usage::Escapes;
  if (const auto *Member = dyn_cast<MemberExpr>(User))
    return isa<FieldDecl>(Member->getMemberDecl()) ? usageOf(*Member, Code)
                                                   : Usage::Escapes;
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(User)) {
    if (Cast->getCastKind() == CK_LValueToRValue)
      return Usage::Read;
    const Expr *Part =
        Cast->getCastKind() == CK_NoOp ? Cast : dereferenceOf(*Cast, Code);
    return Part ? usageOf(*Part, Code) : Usage::Escapes;
  }
  if (const auto *Choice = dyn_cast<ConditionalOperator>(User))
    return usageOf(*Choice, Code);
  if (const auto *Copy = dyn_cast<CXXConstructExpr>(User))
    return Copy->getConstructor()->isTrivial() ? Usage::Read : Usage::Escapes;
  return assignedBy(*User) ? Usage::Written : Usage::Escapes;
}

bool isInUnion(const Expr &Lvalue) {
  const auto *Access = dyn_cast<MemberExpr>(Lvalue.IgnoreParenImpCasts());
  const auto *Field =
      Access ? dyn_cast<FieldDecl>(Access->getMemberDecl()) : nullptr;
  return Field && (Field->getParent()->isUnion() ||
                   (!Access->isArrow() && isInUnion(*Access->getBase())));
}

/// Whether the memory that Lvalue names may be Member.
static bool mayBe(const Expr &Lvalue, const Interference &Question) {
  const Expr *Core = Lvalue.IgnoreParenImpCasts();
  if (const auto *Access = dyn_cast<MemberExpr>(Core)) {
    const auto *Field = dyn_cast<FieldDecl>(Access->getMemberDecl());
    if (!Field || Field->getType()->isReferenceType())
      return Field != nullptr || Core->getType()->isRecordType();
    // Two members are distinct memory, unless they nest or share a union.
    if (Field != Question.Member && Field->getType()->isScalarType() &&
        Question.Member->getType()->isScalarType() && !isInUnion(*Access) &&
        !Question.Member->getParent()->isUnion())
      return false;
    return !Question.Harmless.contains(
        asName(Access->getBase()->IgnoreParenImpCasts()));
  }
  if (const auto *Name = dyn_cast<DeclRefExpr>(Core))
    return !Question.Harmless.contains(Name->getDecl()) &&
           (Name->getDecl()->getType()->isReferenceType() ||
            Name->getType()->getBaseElementTypeUnsafe()->isRecordType());
  const Expr *Pointer = pointerOf(*Core);
  if (!Pointer)
    return !isa<StringLiteral, PredefinedExpr>(Core);
  if (const Expr *Direct = addressedLvalue(*Pointer))
    return mayBe(*Direct, Question);
  return !Question.Harmless.contains(asName(Pointer->IgnoreParenImpCasts()));
}

/// A library function can reach only what its arguments point at.
static bool libraryMayTouch(const Call &Called, const Interference &Question) {
  return Called.Callee->isNoReturn() ||
         llvm::any_of(Called.Arguments, [&](const Expr *Operand) {
           if (!Operand->getType()->isPointerType() && !Operand->isGLValue())
             return false;
           const Expr *Core = Operand->IgnoreParenImpCasts();
           if (isa<StringLiteral>(Core) ||
               Question.Harmless.contains(asName(Core)))
             return false;
           const Expr *Direct =
               Operand->isGLValue() ? Core : objectBehind(*Core);
           return !Direct || mayBe(*Direct, Question);
         });
}

static bool callMayTouch(const Call &Called, const Interference &Question,
                         Unit &U, unsigned Depth) {
  const FunctionDecl *Callee = Called.Callee;
  if (!Callee || isVirtual(*Callee) || Callee->isWeak())
    return true;
  if (Callee->hasAttr<ConstAttr>())
    return false;
  // A trivial copy reads its argument, and an assignment writes its object.
  if (Callee->isTrivial())
    return (Called.Object && mayBe(*Called.Object, Question)) ||
           (Question.CopyChanges && !Called.Arguments.empty() &&
            mayBe(*Called.Arguments.front(), Question));
  if (U.get<Functions>().isLibrary(*Callee))
    return Called.Object || libraryMayTouch(Called, Question);
  const FunctionDecl *Defined = nullptr;
  return Depth == 0 || !Callee->hasBody(Defined) ||
         Question.findIn(Body(U, *Defined), Depth - 1);
}

const Stmt *Interference::findIn(const Body &Code, unsigned Depth) const {
  return findAmong(Code.nodes(), Code, Depth);
}

const Stmt *Interference::findAmong(ArrayRef<const Stmt *> Nodes,
                                    const Body &Code, unsigned Depth) const {
  for (const Stmt *Node : Nodes) {
    const Expr *Accessed = assignedBy(*Node);
    if (!Accessed && CopyChanges)
      Accessed = operandOf(Node, CK_LValueToRValue);
    // A throw would skip the copy back.
    if ((Accessed && mayBe(*Accessed, *this)) ||
        isa<AsmStmt, AtomicExpr>(Node) ||
        (CopyChanges && isa<CXXThrowExpr>(Node)))
      return Node;
    if (std::optional<Call> Called = asCall(*Node);
        Called && callMayTouch(*Called, *this, Code.unit(), Depth))
      return Node;
  }
  return nullptr;
}

} // namespace attrlint

//===- Syntax.h - Small questions about one node of the AST ---------------===//
//
// Each gives null if the node is not of the kind that it asks about. Those that
// take a pointer also take null.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_ANALYSIS_SYNTAX_H
#define ATTRLINT_ANALYSIS_SYNTAX_H

#include "attrlint/Core/LLVM.h"
#include "clang/AST/Expr.h"

namespace attrlint {

/// What Node names, if it is the plain name of a T.
template <typename T = clang::ValueDecl>
const T *asName(const clang::Stmt *Node) {
  const auto *Name = llvm::dyn_cast_or_null<clang::DeclRefExpr>(Node);
  return Name ? llvm::dyn_cast<T>(Name->getDecl()) : nullptr;
}

inline const clang::BinaryOperator *asBinary(const clang::Stmt *Node,
                                             clang::BinaryOperatorKind Kind) {
  const auto *Binary = llvm::dyn_cast_or_null<clang::BinaryOperator>(Node);
  return Binary && Binary->getOpcode() == Kind ? Binary : nullptr;
}

inline const clang::Expr *operandOf(const clang::Stmt *Node,
                                    clang::UnaryOperatorKind Kind) {
  const auto *Unary = llvm::dyn_cast_or_null<clang::UnaryOperator>(Node);
  return Unary && Unary->getOpcode() == Kind ? Unary->getSubExpr() : nullptr;
}

inline const clang::Expr *operandOf(const clang::Stmt *Node,
                                    clang::CastKind Kind) {
  const auto *Cast = llvm::dyn_cast_or_null<clang::CastExpr>(Node);
  return Cast && Cast->getCastKind() == Kind ? Cast->getSubExpr() : nullptr;
}

/// What Node takes the `sizeof` of.
inline clang::QualType sizedType(const clang::Stmt *Node) {
  const auto *Trait =
      llvm::dyn_cast_or_null<clang::UnaryExprOrTypeTraitExpr>(Node);
  return Trait && Trait->getKind() == clang::UETT_SizeOf
             ? Trait->getTypeOfArgument()
             : clang::QualType();
}

/// The variables that Node declares.
inline auto variablesIn(const clang::Stmt *Node) {
  ArrayRef<clang::Decl *> All;
  if (const auto *Group = llvm::dyn_cast_or_null<clang::DeclStmt>(Node))
    All = {Group->decl_begin(), Group->decl_end()};
  return llvm::map_range(
      llvm::make_filter_range(All, llvm::IsaPred<clang::VarDecl>),
      llvm::CastTo<clang::VarDecl>);
}

/// The lvalue that Node assigns to, increments or decrements.
const clang::Expr *assignedBy(const clang::Stmt &Node);

/// The `p` of `*p` or `p[i]`.
const clang::Expr *pointerOf(const clang::Expr &Lvalue);

/// The lvalue whose address Pointer is, by `&` or decay.
const clang::Expr *addressedLvalue(const clang::Expr &Pointer);

/// As addressedLvalue, for a pointer without its casts: an array is itself.
const clang::Expr *objectBehind(const clang::Expr &Pointer);

/// The variable or member that Lvalue names or is an element of.
const clang::ValueDecl *namedBy(const clang::Expr &Lvalue);

/// Visits the members that a list initialises, with their values.
void forEachInitializedField(
    const clang::InitListExpr &List,
    llvm::function_ref<void(const clang::FieldDecl &, const clang::Expr &)>
        Visit);

/// Whether E or a part of it satisfies Test, evaluated or not.
bool containsNode(const clang::Stmt &E,
                  llvm::function_ref<bool(const clang::Stmt *)> Test);

/// What Type points or refers to, or else Type itself.
inline clang::QualType withoutPointer(clang::QualType Type) {
  return Type->getPointeeType().isNull() ? Type : Type->getPointeeType();
}

/// The definition that the user wrote: for an instantiation, its pattern.
const clang::RecordDecl &writtenRecord(const clang::RecordDecl &Record);

/// The typedef that Type is written with, or else its tag.
const clang::NamedDecl *declarationOf(clang::QualType Type);

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_SYNTAX_H

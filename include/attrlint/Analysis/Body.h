//===- Body.h - The code of one function, walked once ---------------------===//

#ifndef ATTRLINT_ANALYSIS_BODY_H
#define ATTRLINT_ANALYSIS_BODY_H

#include "attrlint/Analysis/Unit.h"
#include "clang/AST/Expr.h"

namespace attrlint {

/// A call of a function, method, operator or constructor.
struct Call {
  const clang::Expr *Node = nullptr;
  /// Null if the call goes through a pointer.
  const clang::FunctionDecl *Callee = nullptr;
  /// One for each parameter, and then the variadic ones.
  ArrayRef<const clang::Expr *> Arguments;
  /// What `this` comes from.
  const clang::Expr *Object = nullptr;

  /// Null if it is unknown, as for a variadic argument.
  clang::QualType parameterType(size_t Index) const;
  /// The callee's name if it is a plain identifier.
  StringRef name() const;
};

std::optional<Call> asCall(const clang::Stmt &Node);

/// The first argument of std::move and its kin, or null.
const clang::Expr *forwardedOperand(const clang::Stmt &Node);

/// The statements and expressions of a function or an initialiser, without
/// operands that are never evaluated and without the bodies of lambdas.
class Body {
public:
  /// Owner is a function's definition, or a variable outside functions.
  Body(Unit &U, const clang::DeclaratorDecl &Owner);
  /// The outermost statement or expression that holds Node. This is slow.
  static Body around(Unit &U, const clang::Stmt &Node);

  Unit &unit() const { return U; }
  clang::ASTContext &context() const { return U.context(); }
  /// Null for an initialiser.
  const clang::FunctionDecl *function() const {
    return llvm::dyn_cast_or_null<clang::FunctionDecl>(Owner);
  }
  const clang::DeclaratorDecl *owner() const { return Owner; }

  /// Each follows its operands, much as they are evaluated.
  ArrayRef<const clang::Stmt *> nodes() const { return Nodes; }
  ArrayRef<Call> calls() const { return Calls; }

  /// The index of Node in nodes().
  std::optional<unsigned> position(const clang::Stmt &Node) const;
  const clang::Stmt *parent(const clang::Stmt &Node) const;
  /// The nearest parent that is not a pair of parentheses.
  const clang::Stmt *user(const clang::Stmt &Node) const;
  const clang::Stmt *userAt(unsigned Position) const;

  /// An analysis that checks share. The first call constructs it from this.
  template <typename T> T &get() const { return Analyses.get<T>(*this); }

private:
  explicit Body(Unit &U) : U(U) {}
  void walk(const clang::Stmt *Node);

  static constexpr unsigned NoParent = ~0U;
  Unit &U;
  const clang::DeclaratorDecl *Owner = nullptr;
  std::vector<const clang::Stmt *> Nodes;
  std::vector<unsigned> Parents;
  std::vector<Call> Calls;
  /// Nodes whose parent is still being walked.
  std::vector<unsigned> Orphans;
  mutable llvm::DenseMap<const clang::Stmt *, unsigned> Positions;
  mutable TypeMap Analyses;
};

/// Calls Visit for each child of Node that the program can evaluate.
void forEachEvaluatedChild(const clang::Stmt &Node,
                           const clang::ASTContext &Context,
                           llvm::function_ref<void(const clang::Stmt *)> Visit);

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_BODY_H

//===- Locals.h - What a function's variables hold ------------------------===//

#ifndef ATTRLINT_ANALYSIS_LOCALS_H
#define ATTRLINT_ANALYSIS_LOCALS_H

#include "attrlint/Analysis/Body.h"
#include "llvm/ADT/MapVector.h"

namespace attrlint {

/// Something that gives a local variable a value.
struct Write {
  enum Kind : uint8_t {
    /// A parameter's value on entry.
    Entry,
    /// An initialiser or a plain assignment of Value.
    Assignment,
    /// `++`, `+=` and the like, which is Node.
    Step,
    /// Node is a call that gets the variable's address.
    OutArgument,
  };
  Kind How = Entry;
  const clang::VarDecl *Variable = nullptr;
  const clang::Stmt *Node = nullptr;
  const clang::Expr *Value = nullptr;
};

/// A scalar parameter or automatic variable.
struct Local {
  SmallVector<Write, 1> Writes;
  /// Includes the operands of steps.
  SmallVector<const clang::DeclRefExpr *, 4> Reads;
  /// It may change in ways that Writes does not list.
  bool Escapes = false;

  /// Whether other code gets its address.
  bool isShared() const {
    return Escapes || llvm::any_of(Writes, [](const Write &W) {
             return W.How == Write::OutArgument;
           });
  }
};

/// Reaching definitions, on demand. Most variables are written once, and then
/// no control-flow graph is built.
class Locals {
public:
  explicit Locals(const Body &Code);
  ~Locals();

  const llvm::MapVector<const clang::VarDecl *, Local> &all() const {
    return Variables;
  }
  /// Null unless Variable is a local of this body.
  const Local *find(const clang::Decl *Variable) const;

  /// The writes whose value Read may see. Empty if that is unknown.
  SmallVector<const Write *, 2> reaching(const clang::DeclRefExpr &Read);

  /// Looks through casts, and through variables that one assignment reaches.
  const clang::Expr &resolve(const clang::Expr &E);
  /// The parameter whose value on entry E has, or null.
  const clang::ParmVarDecl *unchangedParameter(const clang::Expr &E);

private:
  struct Flow;
  void classify(const clang::DeclRefExpr &Reference, unsigned Position);

  const Body &Code;
  llvm::MapVector<const clang::VarDecl *, Local> Variables;
  std::unique_ptr<Flow> Graph;
};

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_LOCALS_H

//===- Sinks.h - The places that take an address --------------------------===//

#ifndef ATTRLINT_ANALYSIS_SINKS_H
#define ATTRLINT_ANALYSIS_SINKS_H

#include "attrlint/Analysis/Body.h"

namespace attrlint {

/// What takes an address, and so promises its alignment.
struct Holder {
  enum Role : uint8_t {
    /// An automatic variable, by its initialiser or an assignment.
    Local,
    /// The parameter of Called at Index.
    Argument,
    /// The `this` of Called.
    Object,
    /// Memory that outlives the expression: a member, a global, a capture.
    Memory,
    Result,
    /// A load or a store, or the object of a placement new.
    Access,
  };
  Role Kind = Memory;
  /// A pointer or a reference.
  clang::QualType Type;
  /// The variable or member that is, or has as an element, what is stored to.
  const clang::ValueDecl *Target = nullptr;
  Call Called;
  unsigned Index = 0;

  const clang::VarDecl &local() const {
    return *llvm::cast<clang::VarDecl>(Target);
  }
};

/// Value is a pointer, or an lvalue if Into's type is a reference. Node is the
/// statement or expression that does the taking.
using SinkVisitor = llvm::function_ref<void(
    const clang::Expr &Value, const Holder &Into, const clang::Stmt &Node)>;

/// Visits each place in Code that takes a pointer or binds a reference.
void forEachSink(const Body &Code, SinkVisitor Visit);

/// Whether the settings or the C standard say that Called takes any address.
bool isByteHelper(const Call &Called, const Unit &U);

/// For messages: "returned as 'uint32_t *'".
std::string describe(const Holder &Into, const Unit &U);

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_SINKS_H

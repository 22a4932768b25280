//===- Repairs.h - Cures for a misaligned address -------------------------===//
//
// Each either tells the compiler the truth about the alignment, or has the code
// work on an aligned copy. None merely hides the fault.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_CHECKS_PACKEDESCAPE_REPAIRS_H
#define ATTRLINT_LIB_CHECKS_PACKEDESCAPE_REPAIRS_H

#include "attrlint/Analysis/AddressTracer.h"

namespace attrlint {

/// `T *p = &s->m` gets a pointee with alignment 1.
FixOrRefusal retypeLocal(const Escape &Fault, const Body &Code);

/// `f(&s->m)` becomes `{ T m = s->m; f(&m); s->m = m; }`.
FixOrRefusal copyInAndOut(const Escape &Fault, const Body &Code);

/// `f(s.m)`, which binds a reference, becomes `f(static_cast<T>(s.m))`.
FixOrRefusal passValue(const Escape &Fault, const Body &Code);

/// `const T &r = s.m` becomes `const T r = s.m`.
FixOrRefusal copyIntoLocal(const Escape &Fault, const Body &Code);

/// Type without qualifiers, spelt so that it means the same in any scope. Empty
/// if it has no name that all code may use.
std::string spellAnywhere(clang::QualType Type, const Unit &U);

/// How Lvalue is used, through any members and subscripts of it.
enum class Usage : uint8_t { Read, Written, Escapes };
Usage usageOf(const clang::Expr &Lvalue, const Body &Code);

/// What Callee does with `*Parameter`, and where if that is to let it escape.
std::pair<Usage, clang::SourceLocation>
usageOfPointee(const clang::ParmVarDecl &Parameter, const Body &Callee);

/// Whether Callee assigns `*Parameter` before it can read it or return.
bool startsByAssigning(const clang::ParmVarDecl &Parameter, const Body &Callee);

/// The lvalue that Pointer is dereferenced to, or null if it is not.
const clang::Expr *dereferenceOf(const clang::Expr &Pointer, const Body &Code);

/// Whether Lvalue is a member of a union, or a part of one.
bool isInUnion(const clang::Expr &Lvalue);

/// A place where Code, or what it calls, could tell a member from a copy of it.
struct Interference {
  /// The member that is copied.
  const clang::FieldDecl *Member = nullptr;
  /// The copy is changed, so that reading the member shows a difference too.
  bool CopyChanges = false;
  /// Variables that are known to refer to the copy, or to something else.
  llvm::SmallPtrSet<const clang::Decl *, 4> Harmless;

  /// Null if there is none.
  const clang::Stmt *findIn(const Body &Code, unsigned Depth = 3) const;
  /// Looks only at Nodes, which are some of those of Code.
  const clang::Stmt *findAmong(ArrayRef<const clang::Stmt *> Nodes,
                               const Body &Code, unsigned Depth = 3) const;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_PACKEDESCAPE_REPAIRS_H

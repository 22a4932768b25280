//===- Fates.h - What becomes of a pointer without a type -----------------===//

#ifndef ATTRLINT_LIB_CHECKS_FIELDORDER_FATES_H
#define ATTRLINT_LIB_CHECKS_FIELDORDER_FATES_H

#include "Structs.h"

namespace attrlint {

using Fates = SmallVector<Fate, 1>;

/// What one body does with Value, an untyped pointer or an integer, which
/// points at a Type.
Fates fatesOf(const clang::Expr &Value, clang::QualType Type, const Body &Code);
Fates fatesOf(const clang::ParmVarDecl &Parameter, const Body &Code);

Pointee describePointee(clang::QualType Type, Unit &U);
/// The innermost element, without typedefs and qualifiers.
clang::QualType plainElementOf(clang::QualType Type,
                               const clang::ASTContext &Context);

/// Whether Type points at `void` or at bytes.
bool isUntyped(clang::QualType Type);
bool isSizeOf(const clang::Stmt *Node);
/// `offsetof`, also as `&((T *)0)->member`.
bool isOffsetOf(const clang::Stmt *Node);

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_FIELDORDER_FATES_H

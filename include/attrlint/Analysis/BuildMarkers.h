//===- BuildMarkers.h - Options that a parse cannot see -------------------===//
//
// Options for code generation leave no trace in the AST, and Clang drops GCC's.
// So the host that reads the compile command defines these macros.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_ANALYSIS_BUILDMARKERS_H
#define ATTRLINT_ANALYSIS_BUILDMARKERS_H

#include "llvm/ADT/StringRef.h"

namespace attrlint {

inline constexpr llvm::StringLiteral LtoMarker = "__attrlint_lto__";
/// The compiler emits static objects that nothing refers to.
inline constexpr llvm::StringLiteral KeepsStaticsMarker =
    "__attrlint_keeps_statics__";
/// Stands for GCC's -fpack-struct.
inline constexpr llvm::StringLiteral PacksAllMarker = "__attrlint_packs_all__";

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_BUILDMARKERS_H

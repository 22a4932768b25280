//===- AddressExcuses.h - Why a misaligned address may do no harm ---------===//

#ifndef ATTRLINT_LIB_ANALYSIS_ADDRESSEXCUSES_H
#define ATTRLINT_LIB_ANALYSIS_ADDRESSEXCUSES_H

#include "attrlint/Analysis/AddressFlow.h"
#include "attrlint/Analysis/Body.h"

namespace attrlint {

/// What the parameters must be for Node to run. Unset if it never does.
std::optional<Precondition> preconditionOf(const clang::Stmt &Node,
                                           const Body &Code);

/// Whether Node is in an `#if` of its function that has other code for other
/// builds, on a target that lets it pass. That is a deliberate fast path.
bool isFastPath(const clang::Stmt &Node, const Body &Code);

/// Whether what uses Pointer makes nothing of the alignment of its type.
bool ignoresAlignment(const clang::Expr &Pointer, const Body &Code);

/// Whether the callee only casts that parameter to a pointer to bytes or to a
/// packed record, as a helper for unaligned access does.
bool takesAnyAddress(const Call &Called, unsigned Index, Unit &U);

} // namespace attrlint

#endif // ATTRLINT_LIB_ANALYSIS_ADDRESSEXCUSES_H

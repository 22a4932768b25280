//===- Parts.h - The parts of attr-aligned-argument -----------------------===//

#ifndef ATTRLINT_LIB_CHECKS_ALIGNEDARGUMENT_PARTS_H
#define ATTRLINT_LIB_CHECKS_ALIGNEDARGUMENT_PARTS_H

#include "attrlint/Analysis/Body.h"

namespace attrlint {

/// Reports `aligned(24)`, `alignas(3)`, `#pragma pack(3)` and their kin.
void checkDeclaredAlignments(Unit &U);

/// Strips casts from an expression, and perhaps looks through variables.
using Resolver = llvm::function_ref<const clang::Expr &(const clang::Expr &)>;

/// The `n` of `(x + n - 1) & ~(n - 1)`, or null if And does not round.
const clang::Expr *roundingUnitOf(const clang::BinaryOperator &And,
                                  const clang::ASTContext &Context,
                                  Resolver Resolve);

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_ALIGNEDARGUMENT_PARTS_H

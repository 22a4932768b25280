//===- Parts.h - The parts of attr-aligned-argument -----------------------===//

#ifndef ATTRLINT_LIB_CHECKS_ALIGNEDARGUMENT_PARTS_H
#define ATTRLINT_LIB_CHECKS_ALIGNEDARGUMENT_PARTS_H

#include "attrlint/Analysis/Body.h"
#include "attrlint/Analysis/Program.h"

namespace attrlint {

/// What is known of an integer: its value, or a factor of it.
struct Claim {
  int64_t Number = 0;
  bool IsFactor = false;

  bool isPowerOfTwo() const {
    return Number > 0 && llvm::isPowerOf2_64(Number);
  }
  auto operator<=>(const Claim &) const = default;
};

/// A use of a value as an alignment.
struct Demand {
  /// Zero is valid only if this is zero.
  uint64_t Least = 1;
  /// For messages: "'posix_memalign'".
  std::string By;

  auto operator<=>(const Demand &) const = default;
};

/// A value that depends on the path is known only by a choice that is invalid.
std::optional<Claim> claimOf(const clang::Expr &Value, const Body &Code);

/// Empty if Value meets the demand.
std::string complaintAbout(Claim Value, const Demand &Wanted);

/// Whether a branch outside Use looks at a variable that Value comes from, and
/// so may keep a bad value away.
bool isGuarded(const clang::Expr &Value, const clang::Expr &Use,
               const Body &Code);

/// If Value is a parameter that reaches Use as it came, has callers meet
/// Wanted.
void demandOfCallers(const clang::Expr &Value, const clang::Expr &Use,
                     const Demand &Wanted, const Body &Code);

/// Records the arguments that the callee may take for alignments.
void recordArguments(const Call &Called, const Body &Code);

/// Reports the recorded arguments that reach a demand and fail it.
void followWrappers(Program &Linked);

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

//===- CallEffect.h - Whether one call comes back -------------------------===//

#ifndef ATTRLINT_LIB_CHECKS_EXITS_CALLEFFECT_H
#define ATTRLINT_LIB_CHECKS_EXITS_CALLEFFECT_H

#include "attrlint/Analysis/Body.h"

namespace attrlint {

enum class CallEffect : uint8_t {
  Returns,
  /// The callee is declared noreturn.
  Stops,
  /// It never returns, and compilers do not know that.
  StopsUndeclared,
  /// The link step tells, from the callee's definition.
  AsDefined,
  Unknown,
};

/// Called has no Node if it destroys a variable or a temporary.
CallEffect effectOf(const Call &Called, Unit &U);

bool mayThrow(const Call &Called);

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_EXITS_CALLEFFECT_H

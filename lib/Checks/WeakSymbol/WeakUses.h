//===- WeakUses.h - How a unit relies on weak symbols ---------------------===//

#ifndef ATTRLINT_LIB_CHECKS_WEAKSYMBOL_WEAKUSES_H
#define ATTRLINT_LIB_CHECKS_WEAKSYMBOL_WEAKUSES_H

#include "Link/ObjectFile.h"

namespace attrlint {

/// A weak function that a unit uses and does not define.
struct WeakHook {
  DefinedSymbol Declared;
  FileRef Source;

  auto operator<=>(const WeakHook &) const = default;
};

/// A call that goes wrong if nothing defines the hook.
struct UnguardedCall {
  std::string Symbol, Name;
  /// Owner is the function that holds it.
  Location At, Owner, Declaration;
  FileRef Source;
  /// The symbol through which alone the call can be reached, if there is one.
  std::string Caller;
  /// The linker removes the call, and leaves its result undefined.
  bool IsSkipped = false;

  auto operator<=>(const UnguardedCall &) const = default;
};

/// A null test of a hook that may guard a call in another function.
struct DistantTest {
  std::string Symbol;
  /// The function or variable that holds it.
  Location Owner;

  auto operator<=>(const DistantTest &) const = default;
};

/// Code that the compiler builds on the weak object that its own file defines.
struct WeakAssumption {
  enum Category : uint8_t { Value, Size, Bound };
  Location Definition;
  Category What;
  Location At;

  auto operator<=>(const WeakAssumption &) const = default;
};

void gatherWeakUses(Inspection &I);

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_WEAKSYMBOL_WEAKUSES_H

//===- Watchdog.h - The cap on one file's time and memory -----------------===//
//
// The worker is watched from outside. A limit on its address space would stop a
// sanitizer from starting, and one on its CPU time would count all its files.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_PROJECT_WATCHDOG_H
#define ATTRLINT_LIB_PROJECT_WATCHDOG_H

#include "attrlint/Core/LLVM.h"
#include <sys/types.h>

namespace attrlint {

/// What one file may take. Zero means any amount.
struct Limits {
  /// They depend on the machine, and must reach an editor's server too.
  static Expected<Limits> fromEnvironment();

  unsigned Seconds = 300;
  unsigned Megabytes = 4096;
};

/// Waits until Worker writes to Socket or closes it. If it passes a limit
/// first, the error names that.
Error awaitAnswer(int Socket, pid_t Worker, const Limits &Most);

/// The copy of Worker that is at work, for which the others wait.
pid_t activeCopyOf(pid_t Worker);

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_WATCHDOG_H

//===- Worker.h - The process that parses ---------------------------------===//
//
// Files are parsed in other processes. So a crash costs one file, and a parse
// can be forked, which a process with threads cannot do safely.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_PROJECT_WORKER_H
#define ATTRLINT_PROJECT_WORKER_H

#include "attrlint/Core/LLVM.h"

namespace attrlint {

/// This program, even if an upgrade has replaced its file.
inline constexpr const char *OwnProgram = "/proc/self/exe";

/// The program runs itself with this sole argument, and must then call
/// runWorker().
inline constexpr llvm::StringLiteral WorkerArgument = "--internal-worker";

/// Does the jobs that come on standard input.
[[noreturn]] void runWorker();

} // namespace attrlint

#endif // ATTRLINT_PROJECT_WORKER_H

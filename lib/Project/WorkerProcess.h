//===- WorkerProcess.h - Starting a worker and giving it jobs -------------===//

#ifndef ATTRLINT_LIB_PROJECT_WORKERPROCESS_H
#define ATTRLINT_LIB_PROJECT_WORKERPROCESS_H

#include "Job.h"
#include <sys/types.h>

namespace attrlint {

/// Starts its process when it is needed, and again after a crash.
class WorkerProcess {
public:
  WorkerProcess() = default;
  WorkerProcess(const WorkerProcess &) = delete;
  ~WorkerProcess() { stop(); }

  /// Passes Take the result of each source that does not crash, until Take
  /// returns false. All jobs must have the same unsaved texts, or be edits.
  Error run(const Job &Work, llvm::function_ref<bool(size_t, Parsed)> Take);

private:
  Error start();
  void stop();

  pid_t Id = 0;
  int Socket = -1;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_WORKERPROCESS_H

//===- WorkerProcess.h - Starting a worker and giving it jobs -------------===//

#ifndef ATTRLINT_LIB_PROJECT_WORKERPROCESS_H
#define ATTRLINT_LIB_PROJECT_WORKERPROCESS_H

#include "Job.h"
#include "Watchdog.h"

namespace attrlint {

/// A job was stopped at a limit.
struct Runaway final : llvm::ErrorInfo<Runaway> {
  Runaway(std::string Cause, std::optional<size_t> Culprit)
      : Cause(std::move(Cause)), Culprit(Culprit) {}
  void log(llvm::raw_ostream &OS) const override { OS << Cause; }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  static constexpr char ID = 0;
  std::string Cause;
  /// An index into the job's sources. Unset if several were being read.
  std::optional<size_t> Culprit;
};

/// Starts its process when it is needed, and again after a crash. The
/// process ends with the thread that started it.
class WorkerProcess {
public:
  WorkerProcess() = default;
  /// Unsaved holds for all jobs, and is sent only with a process's first.
  explicit WorkerProcess(const UnsavedTexts &Unsaved) : Unsaved(&Unsaved) {}
  WorkerProcess(const WorkerProcess &) = delete;
  ~WorkerProcess() { stop(); }

  /// Passes Take the result of each source that does not crash, until Take
  /// returns false. Only edits have unsaved texts of their own.
  /// The error is a Runaway if a source passed a limit.
  Error run(const Job &Work, llvm::function_ref<bool(size_t, Parsed)> Take);

private:
  Error start();
  void stop();

  const UnsavedTexts *Unsaved = nullptr;
  Limits Most;
  pid_t Id = 0;
  int Socket = -1;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_WORKERPROCESS_H

//===- Mailbox.h - Work for the thread that owns the state ----------------===//

#ifndef ATTRLINT_LIB_SERVER_MAILBOX_H
#define ATTRLINT_LIB_SERVER_MAILBOX_H

#include "llvm/ADT/FunctionExtras.h"
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <utility>
#include <vector>

namespace attrlint {

using Clock = std::chrono::steady_clock;

class Mailbox {
public:
  using Task = llvm::unique_function<void()>;

  /// From any thread.
  void post(Task Work) {
    std::scoped_lock Guard(Lock);
    Tasks.push_back(std::move(Work));
    Posted.notify_one();
  }

  /// Runs all that was posted. If there is nothing, waits for it until Limit.
  void runAll(Clock::time_point Limit) {
    std::unique_lock Guard(Lock);
    Posted.wait_until(Guard, Limit, [&] { return !Tasks.empty(); });
    std::vector<Task> Taken = std::exchange(Tasks, {});
    Guard.unlock();
    for (Task &Work : Taken)
      Work();
  }

private:
  std::mutex Lock;
  std::condition_variable Posted;
  std::vector<Task> Tasks;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_SERVER_MAILBOX_H

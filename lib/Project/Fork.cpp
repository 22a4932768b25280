//===- Fork.cpp - Copying a worker ----------------------------------------===//

#include "Fork.h"
#include "llvm/Support/Errno.h"
#include <csignal>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace attrlint {

void endWithParent() { ::prctl(PR_SET_PDEATHSIG, SIGKILL); }

constexpr int ResignedStatus = 3;

void resign() { std::_Exit(ResignedStatus); }

Fork forkAndWait() {
  pid_t Original = ::getpid();
  pid_t Copy = ::fork();
  if (Copy == 0) {
    endWithParent();
    if (::getppid() != Original)
      std::_Exit(1);
    return Fork::IsCopy;
  }
  int Status = 1;
  if (Copy > 0)
    llvm::sys::RetryAfterSignal(-1, ::waitpid, Copy, &Status, 0);
  if (WIFEXITED(Status) && WEXITSTATUS(Status) == ResignedStatus)
    return Fork::CopyResigned;
  return Status == 0 ? Fork::CopySucceeded : Fork::CopyFailed;
}

} // namespace attrlint

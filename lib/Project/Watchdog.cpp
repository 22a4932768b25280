//===- Watchdog.cpp - The cap on one file's time and memory ---------------===//

#include "Watchdog.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include <poll.h>

namespace attrlint {

constexpr llvm::StringLiteral TimeVariable = "ATTRLINT_FILE_SECONDS",
                              MemoryVariable = "ATTRLINT_FILE_MEGABYTES";

Expected<Limits> Limits::fromEnvironment() {
  Limits Result;
  for (auto [Name, Slot] : {std::pair{TimeVariable, &Result.Seconds},
                            {MemoryVariable, &Result.Megabytes}})
    if (std::string Value = llvm::sys::Process::GetEnv(Name).value_or("");
        !Value.empty() && StringRef(Value).getAsInteger(10, *Slot))
      return failure(
          "invalid value '{0}' for {1}; expected a whole number, or 0 for "
          "no limit",
          Value, Name);
  return Result;
}

/// Empty if the process is gone.
static std::string askKernel(pid_t Process, StringRef Topic) {
  auto Text = llvm::MemoryBuffer::getFileAsStream(
      format("/proc/{0}/task/{0}/{1}", Process, Topic));
  return Text ? (*Text)->getBuffer().str() : "";
}

static int64_t leadingNumber(StringRef Text) {
  int64_t Number = 0;
  return Text.ltrim().consumeInteger(10, Number) ? 0 : Number;
}

pid_t activeCopyOf(pid_t Worker) {
  while (auto Copy = pid_t(leadingNumber(askKernel(Worker, "children"))))
    Worker = Copy;
  return Worker;
}

static int64_t kilobytesOf(pid_t Process) {
  std::string Status = askKernel(Process, "status");
  return leadingNumber(StringRef(Status).split("VmRSS:").second) +
         leadingNumber(StringRef(Status).split("VmSwap:").second);
}

Error awaitAnswer(int Socket, pid_t Worker, const Limits &Most) {
  // Ticks are counted and no clock is read, so that the time for which a run
  // is suspended does not count.
  constexpr int TicksPerSecond = 20;
  pollfd Awaited{.fd = Socket, .events = POLLIN};
  int64_t AtStart = 0;
  for (uint64_t Ticks = 1;
       llvm::sys::RetryAfterSignal(-1, ::poll, &Awaited, 1,
                                   1000 / TicksPerSecond) == 0;
       ++Ticks) {
    int64_t Now = kilobytesOf(activeCopyOf(Worker));
    // What earlier files left behind is not this one's doing.
    if (AtStart == 0)
      AtStart = Now;
    if (Most.Megabytes != 0 && (Now - AtStart) / 1024 > Most.Megabytes)
      return failure("it takes more than {0} MB of memory; {1} sets the "
                     "limit",
                     Most.Megabytes, MemoryVariable);
    if (Most.Seconds != 0 && Ticks / TicksPerSecond >= Most.Seconds)
      return failure("it takes more than {0} s; {1} sets the limit",
                     Most.Seconds, TimeVariable);
  }
  return Error::success();
}

} // namespace attrlint

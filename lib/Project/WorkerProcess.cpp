//===- WorkerProcess.cpp - Starting a worker and giving it jobs -----------===//

#include "WorkerProcess.h"
#include "Channel.h"
#include "attrlint/Project/Worker.h"
#include "llvm/Support/Errno.h"
#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace attrlint {

/// Each parse takes a hundred megabytes and frees them. These settings keep
/// glibc from handing them back to the kernel in between.
constexpr llvm::StringLiteral AllocatorSettings =
    "GLIBC_TUNABLES=glibc.malloc.trim_threshold=0x40000000:"
    "glibc.malloc.mmap_max=0:glibc.malloc.top_pad=0x1000000:"
    "glibc.malloc.hugetlb=1:glibc.malloc.tcache_count=2000";

Error WorkerProcess::start() {
  if (Error Problem = Limits::fromEnvironment().moveInto(Most))
    return Problem;
  std::array<int, 2> Ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends.data()) != 0)
    return failure("cannot start a worker: {0}", llvm::sys::StrError());
  posix_spawn_file_actions_t Streams;
  ::posix_spawn_file_actions_init(&Streams);
  ::posix_spawn_file_actions_adddup2(&Streams, Ends[1], STDIN_FILENO);
  ::posix_spawn_file_actions_addopen(&Streams, STDOUT_FILENO, "/dev/null",
                                     O_WRONLY, 0);
  std::string Name = "attrlint", Argument = WorkerArgument.str(),
              Tuning = AllocatorSettings.str();
  std::array<char *, 3> Arguments{Name.data(), Argument.data()};
  std::vector<char *> Environment{Tuning.data()};
  for (char **Each = environ; *Each; ++Each)
    Environment.push_back(*Each);
  Environment.push_back(nullptr);
  // LLVM cannot give a child a socket.
  int Problem = ::posix_spawn(&Id, OwnProgram, &Streams, nullptr,
                              Arguments.data(), Environment.data());
  ::posix_spawn_file_actions_destroy(&Streams);
  ::close(Ends[1]);
  Socket = Ends[0];
  if (Problem == 0)
    return Error::success();
  Id = 0;
  stop();
  return failure("cannot start a worker: {0}", llvm::sys::StrError(Problem));
}

void WorkerProcess::stop() {
  if (Socket >= 0)
    ::close(std::exchange(Socket, -1));
  // Its copies end with it.
  if (Id != 0) {
    ::kill(Id, SIGKILL);
    llvm::sys::RetryAfterSignal(-1, ::waitpid, std::exchange(Id, 0), nullptr,
                                0);
  }
}

Error WorkerProcess::run(const Job &Work,
                         llvm::function_ref<bool(size_t, Parsed)> Take) {
  // It may have been killed while it was idle.
  if (Id != 0 && ::waitpid(Id, nullptr, WNOHANG) == Id) {
    Id = 0;
    stop();
  }
  std::optional<Job> First;
  if (Id == 0) {
    if (Error Problem = start())
      return Problem;
    if (Unsaved)
      First.emplace(Work).Unsaved = *Unsaved;
  }
  Channel Worker(Socket);
  Worker.send(First ? *First : Work);
  for (Answer Last;;) {
    if (Error Overrun = awaitAnswer(Socket, Id, Most)) {
      std::optional<size_t> Culprit;
      if (Work.Sources.size() == 1)
        Culprit = 0;
      else if (Last.Kind == Answer::Begun && Last.Process == activeCopyOf(Id))
        Culprit = Last.Index;
      stop();
      return llvm::make_error<Runaway>(toString(std::move(Overrun)), Culprit);
    }
    std::optional<Answer> Next = Worker.receive<Answer>();
    if (!Next)
      break;
    Last = {Next->Kind, Next->Index, {}, Next->Process};
    bool IsResult = Next->Kind == Answer::Analysed;
    if (Next->Kind == Answer::SendAgain)
      Worker.send(Work);
    if (IsResult && !Take(Next->Index, std::move(Next->Result)))
      break;
    if (Next->Kind == Answer::Finished || (IsResult && Work.EditedAt))
      return Error::success();
  }
  stop();
  return Error::success();
}

} // namespace attrlint

//===- Toolchain.cpp - What a compiler says about itself ------------------===//

#include "Toolchain.h"
#include "attrlint/Project/Database.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include <future>
#include <signal.h>
#include <sys/wait.h>

namespace attrlint {

constexpr std::chrono::seconds TimeLimit(20);

/// Whether the process ended in time; if not, it is killed. LLVM's own limit
/// is an alarm signal, which may reach any thread.
static bool endsInTime(const llvm::sys::ProcessInfo &Child) {
  std::future<void> Ended = std::async(std::launch::async, [&] {
    siginfo_t Ignored;
    ::waitid(P_PID, Child.Pid, &Ignored, WEXITED | WNOWAIT);
  });
  if (Ended.wait_for(TimeLimit) == std::future_status::ready)
    return true;
  ::kill(Child.Pid, SIGKILL);
  return false;
}

/// Standard output and standard error together.
static Expected<std::string> ask(StringRef Program, bool IsCxx,
                                 ArrayRef<std::string> Flags) {
  llvm::SmallString<128> Capture;
  if (std::error_code Problem =
          llvm::sys::fs::createTemporaryFile("attrlint", "txt", Capture))
    return failure("cannot create a temporary file: {0}", Problem.message());
  llvm::FileRemover Remover(Capture);

  // The shell is there to change folder, which LLVM cannot do for a child.
  StringRef Script = "cd / && unset DEPENDENCIES_OUTPUT SUNPRO_DEPENDENCIES && "
                     "LC_ALL=C exec \"$@\"";
  SmallVector<StringRef> Arguments{"sh", "-c", Script, "sh", Program};
  llvm::append_range(Arguments, Flags);
  Arguments.append({"-x", IsCxx ? "c++" : "c", "-E", "-dM", "-v", "-"});
  std::string Problem;
  llvm::sys::ProcessInfo Child = llvm::sys::ExecuteNoWait(
      "/bin/sh", Arguments, std::nullopt,
      {StringRef(), Capture.str(), Capture.str()}, 0, &Problem);
  if (Child.Pid == llvm::sys::ProcessInfo::InvalidPid)
    return failure("cannot run '{0}': {1}", Program, Problem);
  bool InTime = endsInTime(Child);
  int Status = llvm::sys::Wait(Child, std::nullopt).ReturnCode;
  if (!InTime)
    return failure("the compiler '{0}' gave no answer in {1}", Program,
                   TimeLimit);

  auto Answer = llvm::MemoryBuffer::getFile(Capture);
  if (!Answer)
    return llvm::createFileError(Capture, Answer.getError());
  if (Status == 0)
    return (*Answer)->getBuffer().str();
  for (StringRef Line : llvm::split((*Answer)->getBuffer(), '\n'))
    if (Line.contains("error:"))
      return failure("the compiler '{0}' failed: {1}", Program, Line);
  return failure("the compiler '{0}' failed with status {1}", Program, Status);
}

static void addIncludeFolder(Toolchain &Result, StringRef Folder) {
  if (Folder.ends_with("/include-fixed"))
    return;
  // A C library may have a stddef.h too, but not these.
  bool IsCompilers = llvm::sys::fs::exists(Folder + "/stdfix.h") ||
                     llvm::sys::fs::exists(Folder + "/__stddef_max_align_t.h");
  if (IsCompilers)
    Result.OwnHeaders = resolvePath(Folder, "/");
  Result.IncludeFolders.push_back(IsCompilers ? "" : resolvePath(Folder, "/"));
}

Expected<Toolchain> queryToolchain(StringRef Program, bool IsCxx,
                                   ArrayRef<std::string> Flags) {
  std::string Answer;
  if (Error Problem = ask(Program, IsCxx, Flags).moveInto(Answer))
    return Problem;

  Toolchain Result;
  bool InIncludeList = false;
  for (StringRef Line : llvm::split(Answer, '\n')) {
    Line = Line.trim();
    if (Line.consume_front("Target: ")) {
      Result.Target = Line;
    } else if (Line.starts_with("COLLECT_GCC_OPTIONS=")) {
      Result.Architecture =
          Line.rsplit("'-march=").second.take_until([](char C) {
            return C == '+' || C == '\'';
          });
    } else if (Line.consume_front("#define ")) {
      Result.Macros.emplace(Line.split(' '));
    } else if (Line == "#include <...> search starts here:") {
      InIncludeList = true;
    } else if (Line == "End of search list.") {
      InIncludeList = false;
    } else if (InIncludeList) {
      addIncludeFolder(Result, Line);
    }
  }
  if (Result.Target.empty())
    return failure("the compiler '{0}' did not name its target", Program);
  return Result;
}

} // namespace attrlint

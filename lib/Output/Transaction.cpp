//===- Transaction.cpp - Changing every file or none ----------------------===//
//
// Each new text is written beside its file first. Only when all are on disk are
// they renamed into place, so a full disk or a kill never truncates a source.
//
//===----------------------------------------------------------------------===//

#include "attrlint/Output/Fixes.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include <signal.h>
#include <unistd.h>

namespace attrlint {

namespace fs = llvm::sys::fs;

namespace {

/// Text that waits in a temporary file, which goes away unless it is installed.
class StagedFile {
public:
  static Expected<std::unique_ptr<StagedFile>> create(StringRef Path,
                                                      StringRef Text) {
    fs::file_status Status;
    if (std::error_code Problem = fs::status(Path, Status))
      return llvm::errorCodeToError(Problem);
    // A rename would get past the protection that the user gave the file.
    if (!(Status.permissions() & fs::all_write) || !fs::can_write(Path))
      return failure("it is read-only");
    Expected<fs::TempFile> Temporary =
        fs::TempFile::create(Path + ".attrlint-%%%%%%");
    if (!Temporary)
      return Temporary.takeError();
    std::unique_ptr<StagedFile> Staged(
        new StagedFile(Path, std::move(*Temporary)));
    if (std::error_code Problem = Staged->fill(Text, Status))
      return llvm::errorCodeToError(Problem);
    return Staged;
  }

  ~StagedFile() {
    if (!IsInstalled)
      llvm::consumeError(Temporary.discard());
  }

  Error install() {
    if (std::error_code Problem = fs::rename(Temporary.TmpName, Path))
      return llvm::errorCodeToError(Problem);
    IsInstalled = true;
    return Temporary.keep();
  }

private:
  StagedFile(StringRef Path, fs::TempFile Temporary)
      : Path(Path), Temporary(std::move(Temporary)) {}

  std::error_code fill(StringRef Text, const fs::file_status &Status) const {
    llvm::raw_fd_ostream OS(Temporary.FD, /*shouldClose=*/false);
    OS << Text;
    OS.flush();
    std::error_code Problem = OS.error();
    OS.clear_error();
    if (Problem)
      return Problem;
    if (::fsync(Temporary.FD) != 0)
      return llvm::errnoAsErrorCode();
    // Only root may give a file away; for others the new owner is right.
    std::ignore = fs::changeFileOwnership(Temporary.FD, Status.getUser(),
                                          Status.getGroup());
    return fs::setPermissions(Temporary.FD, Status.permissions());
  }

  StringRef Path;
  fs::TempFile Temporary;
  bool IsInstalled = false;
};

struct Rewrite {
  const SourceFile *File;
  StringRef Old;
  std::unique_ptr<StagedFile> New;
};

} // namespace

static Error rollBack(ArrayRef<Rewrite> Done, Error Cause) {
  std::string Message = toString(std::move(Cause));
  bool IsRestored = true;
  for (const Rewrite &R : Done) {
    auto Old = StagedFile::create(R.File->Path, R.Old);
    if (llvm::errorToBool(Old ? (*Old)->install() : Old.takeError())) {
      Message += format("; '{0}' keeps its fixes", R.File->Path);
      IsRestored = false;
    }
  }
  return failure("{0}; {1}", Message,
                 IsRestored ? "no file was changed"
                            : "remove the cause and run --fix again");
}

Error commit(const FixPlan &Plan, Sources &Files) {
  auto CannotWrite = [&](StringRef Path, Error Cause) {
    return failure("cannot write '{0}': {1}", Files.displayPath(Path),
                   toString(std::move(Cause)));
  };
  std::vector<Rewrite> Rewrites;
  for (const auto &[Path, Edits] : Plan.Edits) {
    Rewrite R{&*Edits.begin()->At.File};
    // Units may have read different versions of the file.
    for (const Edit &E : Edits)
      if (Error Problem = Files.contentOf(*E.At.File).moveInto(R.Old))
        return rollBack({}, std::move(Problem));
    if (Error Problem =
            StagedFile::create(Path, applyEdits(R.Old, llvm::to_vector(Edits)))
                .moveInto(R.New))
      return rollBack({}, CannotWrite(Path, std::move(Problem)));
    Rewrites.push_back(std::move(R));
  }

  // Staging takes time, in which an editor may have saved.
  for (const Rewrite &R : Rewrites)
    if (Error Problem = Sources("/").contentOf(*R.File).takeError())
      return rollBack({}, std::move(Problem));

  sigset_t All, Before;
  sigfillset(&All);
  pthread_sigmask(SIG_BLOCK, &All, &Before);
  llvm::scope_exit Unblock(
      [&] { pthread_sigmask(SIG_SETMASK, &Before, nullptr); });
  for (auto [Index, R] : llvm::enumerate(Rewrites))
    if (Error Problem = R.New->install())
      return rollBack(ArrayRef(Rewrites).take_front(Index),
                      CannotWrite(R.File->Path, std::move(Problem)));
  return Error::success();
}

} // namespace attrlint

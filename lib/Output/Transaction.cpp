//===- Transaction.cpp - Changing every file or none ----------------------===//
//
// Each new text is written beside its file first. Only when all are on disk are
// they renamed into place, so a full disk or a kill never truncates a source.
// After a kill between two renames, the journal lets the next run do the rest.
//
//===----------------------------------------------------------------------===//

#include "Journal.h"
#include "attrlint/Core/Files.h"
#include "attrlint/Core/Text.h"
#include "attrlint/Output/Fixes.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <csignal>

namespace attrlint {

namespace fs = llvm::sys::fs;
using llvm::sys::path::parent_path;

/// Reads the file afresh.
static bool hasDigest(StringRef Path, uint64_t Digest) {
  return !llvm::errorToBool(
      Sources("/").contentOf({Path.str(), Digest}).takeError());
}

static Error cannotWrite(StringRef Path, Error Cause, const Sources &Files) {
  return failure("cannot write '{0}': {1}", Files.displayPath(Path),
                 toString(std::move(Cause)));
}

/// An editor may have saved at any time, so the file is read once more.
static Error checkUnchanged(const Journal::Entry &File, const Sources &Files) {
  return Sources(Files.folder().str())
      .contentOf({File.Path, File.Before})
      .takeError();
}

static Error install(const Journal &Log, const Journal::Entry &File,
                     const Sources &Files) {
  if (Error Problem = checkUnchanged(File, Files))
    return Problem;
  if (std::error_code Problem = fs::rename(Log.draftOf(File), File.Path))
    return cannotWrite(File.Path, llvm::errorCodeToError(Problem), Files);
  return Error::success();
}

/// The journal goes first: without it, missing drafts mean nothing.
static void discard(const Journal &Log, const Folders &Prepared) {
  std::ignore = fs::remove(Log.path());
  for (const std::string &Folder : Prepared)
    removeWorkFolder(Folder);
}

namespace {

/// Makes Ctrl-C and the like wait, while it lives.
class HeldSignals {
public:
  HeldSignals() {
    sigset_t All;
    sigfillset(&All);
    pthread_sigmask(SIG_BLOCK, &All, &Before);
  }
  HeldSignals(const HeldSignals &) = delete;
  ~HeldSignals() { pthread_sigmask(SIG_SETMASK, &Before, nullptr); }

private:
  sigset_t Before{};
};

class Transaction {
public:
  explicit Transaction(Sources &Files) : Files(Files) {}

  Error add(const std::set<Edit> &Edits) {
    StringRef Old;
    if (Error Problem = textBefore(Edits, Files).moveInto(Old))
      return abandon(std::move(Problem));
    const SourceFile &File = *Edits.begin()->At.File;
    Texts.push_back({Old, applyEdits(Old, llvm::to_vector(Edits))});
    Log.Files.push_back({File.Path, File.Digest, digestOf(Texts.back().New)});
    return Error::success();
  }

  Error run() {
    FolderLocks Locks(Log.folders());
    HeldSignals Held;
    if (Error Problem = stage())
      return abandon(std::move(Problem));
    for (auto [Index, File] : llvm::enumerate(Log.Files))
      if (Error Problem = install(Log, File, Files))
        return rollBack(Index, std::move(Problem));
    discard(Log, Prepared);
    return Error::success();
  }

private:
  Error stage() {
    for (auto [File, Text] : llvm::zip_equal(Log.Files, Texts)) {
      if (std::string Folder = parent_path(File.Path).str();
          !Prepared.contains(Folder)) {
        if (Error Problem = Log.prepare(Folder))
          return cannotWrite(File.Path, std::move(Problem), Files);
        Prepared.insert(Folder);
      }
      if (Error Problem = writeDraft(Log.draftOf(File), File.Path, Text.New))
        return cannotWrite(File.Path, std::move(Problem), Files);
    }
    for (const Journal::Entry &File : Log.Files)
      if (Error Problem = checkUnchanged(File, Files))
        return Problem;
    if (Error Problem = Log.write())
      return cannotWrite(Log.path(), std::move(Problem), Files);
    return Error::success();
  }

  /// The draft comes back first, so that the journal holds at every moment.
  Error restore(size_t Index) {
    const Journal::Entry &File = Log.Files[Index];
    if (!hasDigest(File.Path, File.After))
      return failure("it has been edited");
    if (Error Problem =
            writeDraft(Log.draftOf(File), File.Path, Texts[Index].New))
      return Problem;
    return writeFile(File.Path, Texts[Index].Old);
  }

  Error rollBack(size_t Installed, Error Cause) {
    for (size_t Index : llvm::reverse(llvm::seq(Installed)))
      if (Error Problem = restore(Index))
        return failure("{0}; '{1}' cannot be restored ({2}), so fixes are half "
                       "applied; remove the cause and run --fix again",
                       toString(std::move(Cause)),
                       Files.displayPath(Log.Files[Index].Path),
                       toString(std::move(Problem)));
    return abandon(std::move(Cause));
  }

  Error abandon(Error Cause) {
    if (!Prepared.empty())
      discard(Log, Prepared);
    return failure("{0}; no file was changed", toString(std::move(Cause)));
  }

  struct Rewrite {
    StringRef Old;
    std::string New;
  };

  Sources &Files;
  Journal Log;
  std::vector<Rewrite> Texts;
  Folders Prepared;
};

} // namespace

Error commit(const FixPlan &Plan, Sources &Files) {
  Transaction Changes(Files);
  for (const auto &[Path, Edits] : Plan.Edits)
    if (Error Problem = Changes.add(Edits))
      return Problem;
  return Plan.Edits.empty() ? Error::success() : Changes.run();
}

namespace {

/// How far an interrupted transaction came.
struct Progress {
  explicit Progress(const Journal &Log) {
    for (const Journal::Entry &File : Log.Files) {
      std::string Draft = Log.draftOf(File);
      if (hasDigest(File.Path, File.Before))
        (hasDigest(Draft, File.After) ? Waiting : Blocked).push_back(&File);
      else if (hasDigest(File.Path, File.After) || !fs::exists(Draft))
        Done.push_back(&File);
      else
        Blocked.push_back(&File);
    }
  }

  bool isHalfway() const {
    return !Done.empty() && !(Waiting.empty() && Blocked.empty());
  }

  /// A blocked file lacks its fixes, and has been edited or restored since.
  std::vector<const Journal::Entry *> Done, Waiting, Blocked;
};

} // namespace

static Error explainInterruption(const Journal &Log, const Progress &State,
                                 const Sources &Files) {
  std::string Text = "an interrupted --fix left its fixes half applied";
  for (auto [Label, Group] : {std::pair{"fixed", &State.Done},
                              {"not fixed", &State.Waiting},
                              {"not fixed, and edited since", &State.Blocked}})
    for (const Journal::Entry *File : *Group)
      Text += format("\n  {0}: {1}", Label, Files.displayPath(File->Path));
  Text += State.Blocked.empty()
              ? "\nto finish, run attrlint --fix"
              : attrlint::format(
                    "\nto finish, complete the fixes by hand and remove '{0}'",
                    Files.displayPath(Log.path()));
  return failure("{0}; to undo, restore the fixed files from version control",
                 Text);
}

/// Returns how many files it changed.
static Expected<size_t> resume(const Journal &Log, bool MayChange,
                               const Sources &Files) {
  Progress State(Log);
  if (!State.isHalfway())
    State.Waiting.clear();
  else if (!MayChange || !State.Blocked.empty())
    return explainInterruption(Log, State, Files);
  HeldSignals Held;
  for (const Journal::Entry *File : State.Waiting)
    if (Error Problem = install(Log, *File, Files))
      return failure("{0}; an interrupted --fix is still half applied; remove "
                     "the cause and run --fix again",
                     toString(std::move(Problem)));
  if (MayChange)
    discard(Log, Log.folders());
  return State.Waiting.size();
}

static Expected<size_t> recoverFolder(const std::string &Folder, bool MayChange,
                                      const Sources &Files) {
  // The locks wait for a run that is still alive. Which of them are needed is
  // known only from the journal.
  for (Folders Needed{Folder};;) {
    FolderLocks Locks(Needed);
    std::optional<Journal> Log = Journal::find(Folder);
    if (!Log) {
      if (MayChange)
        removeWorkFolder(Folder);
      return 0;
    }
    if (std::exchange(Needed, Log->folders()) == Log->folders())
      return resume(*Log, MayChange, Files);
  }
}

Expected<size_t> recover(const llvm::StringSet<> &FilesRead, bool MayChange,
                         const Sources &Files) {
  std::set<StringRef> Seen;
  size_t Changed = 0;
  for (StringRef Path : FilesRead.keys()) {
    StringRef Folder = parent_path(Path);
    if (!Seen.insert(Folder).second || !hasWorkFolder(Folder))
      continue;
    Expected<size_t> Count = recoverFolder(Folder.str(), MayChange, Files);
    if (!Count)
      return Count;
    Changed += *Count;
  }
  return Changed;
}

} // namespace attrlint

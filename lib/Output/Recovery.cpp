//===- Recovery.cpp - Finishing what a killed transaction began -----------===//

#include "Journal.h"
#include "attrlint/Output/Fixes.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace attrlint {

namespace {

/// How far an interrupted transaction came.
struct Progress {
  explicit Progress(const Journal &Log) {
    for (const Journal::Entry &File : Log.Files) {
      std::string Draft = Log.draftOf(File);
      if (hasDigest(File.Path, File.Before))
        (hasDigest(Draft, File.After) ? Waiting : Blocked).push_back(&File);
      else if (hasDigest(File.Path, File.After) ||
               !llvm::sys::fs::exists(Draft))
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
    if (Error Problem = Log.install(*File, Files))
      return failure("{0}; an interrupted --fix is still half applied; remove "
                     "the cause and run --fix again",
                     toString(std::move(Problem)));
  if (MayChange)
    Log.discard(Log.folders());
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
    StringRef Folder = llvm::sys::path::parent_path(Path);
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

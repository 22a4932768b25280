//===- Journal.h - What a transaction keeps on disk -----------------------===//
//
// Each folder with a file to change gets a work folder, `.attrlint-fix`:
//
//   N        the new text of the Nth file, until it is renamed into place
//   head     the path of the first folder
//   journal  in the first folder only: the list of all files
//
// The journal is written after all new texts and before the first rename. So a
// later run that reads any of the folders can tell what is left to do.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_OUTPUT_JOURNAL_H
#define ATTRLINT_LIB_OUTPUT_JOURNAL_H

#include "attrlint/Core/Sources.h"
#include <csignal>
#include <set>

namespace attrlint {

/// Absolute, with links resolved.
using Folders = std::set<std::string>;

/// Keeps other runs from changing files in some folders, while it lives.
class FolderLocks {
public:
  /// Waits for a run that holds one.
  explicit FolderLocks(const Folders &Wanted);
  FolderLocks(const FolderLocks &) = delete;
  ~FolderLocks();

private:
  std::vector<int> Descriptors;
};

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

struct Journal {
  struct Entry {
    std::string Path;
    /// Digests of its text.
    uint64_t Before = 0, After = 0;

    /// An editor may have saved at any time, so the file is read once more.
    Error checkUnchanged(const Sources &Shown) const;
  };

  /// The journal that the work folder in Folder belongs to, if it has one.
  static std::optional<Journal> find(StringRef Folder);

  Folders folders() const;
  std::string draftOf(const Entry &File) const;
  std::string path() const;

  /// Makes Folder's work folder. It must not have one.
  Error prepare(StringRef Folder) const;
  Error write() const;
  /// Renames the draft of File into place.
  Error install(const Entry &File, const Sources &Shown) const;
  /// Removes the journal, and the work folders in Prepared.
  void discard(const Folders &Prepared) const;

  /// Sorted by path.
  std::vector<Entry> Files;
};

bool hasWorkFolder(StringRef Folder);
void removeWorkFolder(StringRef Folder);

/// Reads the file afresh.
bool hasDigest(StringRef Path, uint64_t Digest);

} // namespace attrlint

#endif // ATTRLINT_LIB_OUTPUT_JOURNAL_H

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

#include "attrlint/Core/LLVM.h"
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

struct Journal {
  struct Entry {
    std::string Path;
    /// Digests of its text.
    uint64_t Before = 0, After = 0;
  };

  /// The journal that the work folder in Folder belongs to, if it has one.
  static std::optional<Journal> find(StringRef Folder);

  Folders folders() const;
  std::string draftOf(const Entry &File) const;
  std::string path() const;

  /// Makes Folder's work folder. It must not have one.
  Error prepare(StringRef Folder) const;
  Error write() const;

  /// Sorted by path.
  std::vector<Entry> Files;
};

bool hasWorkFolder(StringRef Folder);
void removeWorkFolder(StringRef Folder);

} // namespace attrlint

#endif // ATTRLINT_LIB_OUTPUT_JOURNAL_H

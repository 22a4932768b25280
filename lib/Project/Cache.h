//===- Cache.h - The facts of earlier runs --------------------------------===//

#ifndef ATTRLINT_LIB_PROJECT_CACHE_H
#define ATTRLINT_LIB_PROJECT_CACHE_H

#include "Job.h"
#include <atomic>

namespace attrlint {

/// A folder with one file for each compile command. Any number of threads and
/// runs can use it at once. If it cannot be read or written, it is empty.
class Cache {
public:
  /// If Folder is empty, nothing is kept.
  explicit Cache(std::string Folder);
  /// Removes entries that are old or too many, if any was added.
  ~Cache();

  /// Whether the inputs of the result still hold is for the caller to find.
  std::optional<Parsed> load(StringRef Key) const;
  Error store(StringRef Key, const Parsed &Result);

private:
  std::string pathOf(StringRef Key) const;

  std::string Folder;
  /// Tells this build of attrlint and Clang from any other.
  std::string Tool;
  std::atomic<bool> HasGrown = false;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_CACHE_H

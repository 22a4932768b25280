//===- FileStamps.h - Noticing that files have changed on disk ------------===//
//
// Not every editor watches files, and none watches a build folder outside its
// workspace, so the server looks for itself.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_SERVER_FILESTAMPS_H
#define ATTRLINT_LIB_SERVER_FILESTAMPS_H

#include "attrlint/Core/LLVM.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Chrono.h"

namespace attrlint {

class FileStamps {
public:
  /// Path need not exist. A change since ReadAt counts as one yet to be seen.
  void watch(StringRef Path,
             llvm::sys::TimePoint<> ReadAt = llvm::sys::TimePoint<>::max());

  /// The files that were written, created or removed since the last call.
  std::vector<std::string> takeChanged();

private:
  struct Stamp {
    llvm::sys::TimePoint<> Written;
    uint64_t Size = 0, Node = 0;

    bool operator==(const Stamp &) const = default;
  };
  static Stamp stampOf(StringRef Path);

  llvm::StringMap<Stamp> Stamps;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_SERVER_FILESTAMPS_H

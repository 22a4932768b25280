//===- Sources.h - The files that findings point into ---------------------===//

#ifndef ATTRLINT_CORE_SOURCES_H
#define ATTRLINT_CORE_SOURCES_H

#include "attrlint/Core/Location.h"
#include "attrlint/Core/UnsavedFiles.h"
#include "llvm/Support/MemoryBuffer.h"

namespace attrlint {

/// Reads each file once.
class Sources {
public:
  /// Paths below Folder are shown relative to it.
  explicit Sources(std::string Folder, UnsavedFiles Unsaved = {})
      : Folder(std::move(Folder)), Unsaved(std::move(Unsaved)) {}

  /// The content that was analysed, or an error if the file no longer has it.
  Expected<StringRef> contentOf(const SourceFile &File);

  /// The file as it is on disk, for one that no finding points into.
  Expected<SourceFile> open(StringRef Path);

  StringRef folder() const { return Folder; }
  StringRef displayPath(StringRef Path) const;

private:
  struct Content {
    std::unique_ptr<llvm::MemoryBuffer> Buffer;
    uint64_t Digest = 0;
  };

  std::string Folder;
  UnsavedFiles Unsaved;
  llvm::StringMap<Content> Contents;
};

} // namespace attrlint

#endif // ATTRLINT_CORE_SOURCES_H

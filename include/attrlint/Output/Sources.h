//===- Sources.h - The files that findings point into ---------------------===//

#ifndef ATTRLINT_OUTPUT_SOURCES_H
#define ATTRLINT_OUTPUT_SOURCES_H

#include "attrlint/Core/Location.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"

namespace attrlint {

/// Reads each file once.
class Sources {
public:
  /// Paths below Folder are shown relative to it.
  explicit Sources(std::string Folder) : Folder(std::move(Folder)) {}

  /// The content that was analysed, or an error if the file no longer has it.
  Expected<StringRef> contentOf(const SourceFile &File);

  StringRef folder() const { return Folder; }
  StringRef displayPath(StringRef Path) const;

private:
  struct Content {
    std::unique_ptr<llvm::MemoryBuffer> Buffer;
    uint64_t Digest = 0;
  };

  std::string Folder;
  llvm::StringMap<Content> Contents;
};

} // namespace attrlint

#endif // ATTRLINT_OUTPUT_SOURCES_H

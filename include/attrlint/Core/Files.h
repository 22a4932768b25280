//===- Files.h - Writing a whole file -------------------------------------===//

#ifndef ATTRLINT_CORE_FILES_H
#define ATTRLINT_CORE_FILES_H

#include "attrlint/Core/LLVM.h"

namespace attrlint {

/// Whether a file must also survive a loss of power, which takes time.
enum class Durability : uint8_t { Lasting, Disposable };

/// Writes a new file at Draft, which is to be renamed to Path. It gets the
/// owner, mode and extended attributes of the file there, if there is one.
/// After an error, no draft is left.
Error writeDraft(StringRef Draft, StringRef Path, StringRef Content,
                 Durability Kind = Durability::Lasting);

/// Gives Path all of Content, or leaves it as it was. A symbolic link is
/// followed, and a pipe or device is written to. An error names only the cause.
Error writeFile(StringRef Path, StringRef Content,
                Durability Kind = Durability::Lasting);

/// Says which file the Cause from one of those is about.
inline Error cannotWrite(StringRef Path, Error Cause) {
  return failure("cannot write '{0}': {1}", Path, toString(std::move(Cause)));
}

} // namespace attrlint

#endif // ATTRLINT_CORE_FILES_H

//===- Location.h - A place in a source file ------------------------------===//

#ifndef ATTRLINT_CORE_LOCATION_H
#define ATTRLINT_CORE_LOCATION_H

#include "attrlint/Core/LLVM.h"
#include "attrlint/Core/Shared.h"
#include "llvm/Support/xxhash.h"
#include <string>

namespace attrlint {

inline uint64_t digestOf(StringRef Content) {
  return llvm::xxh3_64bits(Content);
}

struct SourceFile {
  /// Absolute, with symbolic links resolved.
  std::string Path;
  /// Of the content that was analysed, so that a stale edit can be refused.
  uint64_t Digest = 0;

  auto operator<=>(const SourceFile &) const = default;
};

using FileRef = Shared<SourceFile>;

/// Outlives the AST. Lines and columns count from 1, columns in bytes. Text
/// that is in no file, such as a macro from the command line, has no File.
struct Location {
  FileRef File;
  unsigned Offset = 0;
  unsigned Line = 0;
  unsigned Column = 0;

  explicit operator bool() const { return bool(File); }
  auto operator<=>(const Location &) const = default;
};

} // namespace attrlint

#endif // ATTRLINT_CORE_LOCATION_H

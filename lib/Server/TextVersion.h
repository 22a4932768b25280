//===- TextVersion.h - One version of a file, and places in it ------------===//

#ifndef ATTRLINT_LIB_SERVER_TEXTVERSION_H
#define ATTRLINT_LIB_SERVER_TEXTVERSION_H

#include "Protocol.h"
#include "attrlint/Core/Location.h"
#include <memory>

namespace attrlint {

/// Positions count UTF-16 units. A byte that is not UTF-8 counts as one.
class TextVersion {
public:
  explicit TextVersion(std::string Bytes);

  /// An editor shows no byte order mark. Null if the file cannot be read.
  static std::shared_ptr<const TextVersion> read(StringRef Path);

  StringRef content() const { return *Content; }
  const Shared<std::string> &shared() const { return Content; }
  uint64_t digest() const { return Digest; }

  lsp::Position positionOf(size_t Offset) const;
  /// A position past the end of a line, or of the text, stands for that end.
  size_t offsetOf(lsp::Position At) const;
  /// The word at Offset, or else one character.
  lsp::Range wordAt(size_t Offset) const;

  /// Where Offset has moved to in Later. Unset if its line has changed.
  std::optional<size_t> follow(size_t Offset, const TextVersion &Later) const;

private:
  size_t lineOf(size_t Offset) const;
  /// Without its line end.
  StringRef line(size_t Index) const;

  Shared<std::string> Content;
  uint64_t Digest;
  std::vector<size_t> LineStarts{0};
};

using TextRef = std::shared_ptr<const TextVersion>;

std::string applyChange(const TextVersion &Text,
                        const lsp::TextDocumentContentChangeEvent &Change);

} // namespace attrlint

#endif // ATTRLINT_LIB_SERVER_TEXTVERSION_H

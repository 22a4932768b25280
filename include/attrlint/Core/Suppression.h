//===- Suppression.h - The comments that silence findings -----------------===//
//
// The rules are clang-tidy's, so that one comment serves every host. As there,
// the text is searched and not lexed.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_CORE_SUPPRESSION_H
#define ATTRLINT_CORE_SUPPRESSION_H

#include "attrlint/Core/Finding.h"

namespace attrlint {

/// One comment, or the two around a block.
struct Suppression {
  enum Form : uint8_t { Line, NextLine, Begin, End };

  Location At;
  Form Kind = Line;
  /// What stands in the brackets, if there are any. Points into the text.
  std::optional<StringRef> List;
  /// The offsets [From, To) that it covers.
  size_t From = 0, To = 0;
  /// Half a block, which covers nothing.
  bool IsUnpaired = false;

  SmallVector<StringRef> globs() const;
  std::string describeUnpaired() const;
};

/// The comments of one file that name one check, by where they are.
class SuppressionIndex {
public:
  SuppressionIndex(ArrayRef<Suppression> Comments, StringRef Check);

  bool covers(size_t Offset) const;
  /// The last half block before Offset, and the first after it.
  ArrayRef<Suppression> unpairedAround(size_t Offset) const;

private:
  /// Sorted by start, each with the furthest end so far.
  std::vector<std::pair<size_t, size_t>> Reaches;
  std::vector<Suppression> Unpaired;
};

/// The fact that the token at Use came through Step, which lies in a macro's
/// definition or use. A comment at Step holds for Use too.
struct MacroStep {
  Location Use, Step;

  auto operator<=>(const MacroStep &) const = default;
};

/// In a suppression only `*` is special, and a leading `-` matches nothing.
bool matchesCheck(StringRef Glob, StringRef Check);

/// In the order of Text, which is the content of File.
std::vector<Suppression> findSuppressions(const FileRef &File, StringRef Text);

/// The edit that suppresses Found on its line. Text is the content of its file.
/// There is none if the whole line lies within one token, such as a raw string.
std::optional<Edit> suppressionFor(const Finding &Found, StringRef Text);

} // namespace attrlint

#endif // ATTRLINT_CORE_SUPPRESSION_H

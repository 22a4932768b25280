//===- Text.h - Words and lines -------------------------------------------===//

#ifndef ATTRLINT_CORE_TEXT_H
#define ATTRLINT_CORE_TEXT_H

#include "attrlint/Core/LLVM.h"
#include <string>

namespace attrlint {

inline constexpr llvm::StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

/// With U+FFFD for each byte that is not UTF-8. Sources and paths may be in any
/// encoding, and LLVM's JSON asserts that its strings are valid.
std::string asUtf8(StringRef Text);

/// "1 file", "2 files".
std::string counted(uint64_t Count, StringRef Noun);

/// The candidate that Word is most likely a misspelling of, or nothing.
StringRef nearestWord(StringRef Word, ArrayRef<StringRef> Candidates);

/// "; did you mean 'x'?", or nothing.
std::string didYouMean(StringRef Word, ArrayRef<StringRef> Candidates);

/// Where Word first stands in Text as a whole identifier, or npos.
size_t findWord(StringRef Text, StringRef Word);
inline bool mentions(StringRef Text, StringRef Word) {
  return findWord(Text, Word) != StringRef::npos;
}

inline bool isOneOf(StringRef Word, std::initializer_list<StringRef> Words) {
  return llvm::is_contained(Words, Word);
}

/// The offset at which the line holding Offset starts.
size_t startOfLine(StringRef Text, size_t Offset);

} // namespace attrlint

#endif // ATTRLINT_CORE_TEXT_H

//===- Words.h - Identifiers and tokens of the user's text ----------------===//

#ifndef ATTRLINT_ANALYSIS_WORDS_H
#define ATTRLINT_ANALYSIS_WORDS_H

#include "attrlint/Analysis/Unit.h"

namespace attrlint {

/// Takes the next identifier or number off Text. Empty at the end.
StringRef takeWord(StringRef &Text);

/// Whether the unit has ever defined a macro of this name.
bool isMacro(StringRef Word, const Unit &U);

/// `packed` becomes `__packed__`, which no macro may capture.
inline std::string reservedForm(StringRef Word) {
  return ("__" + Word + "__").str();
}

/// Whether Clang has this attribute: in the GNU form, or in `[[...]]`.
bool isKnownAttribute(StringRef Name, const Unit &U, bool HasBrackets = false);

/// The tokens of File before preprocessing. The last is its end.
std::vector<clang::Token> rawTokensOf(clang::FileID File, const Unit &U);

inline clang::SourceRange rangeOf(ArrayRef<clang::Token> Tokens) {
  return {Tokens.front().getLocation(), Tokens.back().getLocation()};
}

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_WORDS_H

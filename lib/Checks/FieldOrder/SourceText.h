//===- SourceText.h - Tokens and comments of a stretch --------------------===//

#ifndef ATTRLINT_LIB_CHECKS_FIELDORDER_SOURCETEXT_H
#define ATTRLINT_LIB_CHECKS_FIELDORDER_SOURCETEXT_H

#include "Facts.h"
#include "attrlint/Analysis/Unit.h"

namespace attrlint {

/// The text of a list or a struct's body as the author wrote it, with comments
/// and before macros are expanded.
class SourceText {
public:
  /// Reads from the token at Open to the end of the line of Close. Both are in
  /// one file.
  SourceText(Unit &U, clang::SourceLocation Open, clang::SourceLocation Close);

  ArrayRef<clang::Token> tokens() const { return Tokens; }
  /// The index of the token that starts at or after Loc.
  size_t indexOf(clang::SourceLocation Loc) const;
  /// Whether there is a preprocessor directive up to Close.
  bool hasDirective() const { return HasDirective; }

  /// The text from the start of token First to the end of token Last.
  StringRef textOf(size_t First, size_t Last) const;

  /// The tokens [First, Last], with the comments that belong to them. Items
  /// must be asked for in the order of the text.
  Item itemOf(size_t First, size_t Last);

private:
  bool is(size_t Index, clang::tok::TokenKind Kind) const {
    return Index < Tokens.size() && Tokens[Index].is(Kind);
  }
  unsigned lineOf(size_t Index) const;
  unsigned lastLineOf(size_t Index) const;
  size_t firstCommentBefore(size_t First) const;

  Unit &U;
  std::vector<clang::Token> Tokens;
  size_t CloseIndex = 0;
  /// The tokens before this one belong to earlier items.
  size_t Unclaimed = 0;
  bool HasDirective = false;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_FIELDORDER_SOURCETEXT_H

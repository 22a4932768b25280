//===- SourceText.cpp - Tokens and comments of a stretch ------------------===//

#include "SourceText.h"

using namespace clang;

namespace attrlint {

SourceText::SourceText(Unit &U, SourceLocation Open, SourceLocation Close)
    : U(U) {
  const SourceManager &SM = U.sources();
  auto [ID, Offset] = SM.getDecomposedLoc(Open);
  StringRef Text = SM.getBufferData(ID);
  Lexer Raw(SM.getLocForStartOfFile(ID), U.context().getLangOpts(),
            Text.begin(), Text.begin() + Offset, Text.end());
  Raw.SetCommentRetentionState(true);
  // Enough for the punctuation and the comment that may end the last line.
  constexpr size_t MostAfterClose = 6;
  Token Tok;
  do {
    Raw.LexFromRawLexer(Tok);
    if (!(Close < Tok.getLocation())) {
      CloseIndex = Tokens.size();
      HasDirective |= Tok.is(tok::hash);
    }
    Tokens.push_back(Tok);
  } while (Tok.isNot(tok::eof) && Tokens.size() <= CloseIndex + MostAfterClose);
}

size_t SourceText::indexOf(SourceLocation Loc) const {
  return llvm::partition_point(
             Tokens,
             [&](const Token &Tok) { return Tok.getLocation() < Loc; }) -
         Tokens.begin();
}

StringRef SourceText::textOf(size_t First, size_t Last) const {
  const char *Begin = U.sources().getCharacterData(Tokens[First].getLocation());
  return {Begin, Tokens[Last].getEndLoc().getRawEncoding() -
                     Tokens[First].getLocation().getRawEncoding()};
}

unsigned SourceText::lineOf(size_t Index) const {
  return U.sources().getSpellingLineNumber(Tokens[Index].getLocation());
}

unsigned SourceText::lastLineOf(size_t Index) const {
  return lineOf(Index) + textOf(Index, Index).count('\n');
}

/// Comments lead a token if no blank line parts them from it, and they are not
/// the end of an earlier line of code.
size_t SourceText::firstCommentBefore(size_t First) const {
  size_t Start = First;
  while (Start > Unclaimed && is(Start - 1, tok::comment) &&
         lastLineOf(Start - 1) + 1 >= lineOf(Start) &&
         (Start == 1 || lineOf(Start - 1) == lineOf(First) ||
          lastLineOf(Start - 2) != lineOf(Start - 1)))
    --Start;
  return Start;
}

Item SourceText::itemOf(size_t First, size_t Last) {
  // In `1 /* channel */, 2` the comment is a part of the value.
  size_t Next = Last + 1;
  while (is(Next, tok::comment) && textOf(Next, Next).starts_with("/*") &&
         lineOf(Next + 1) == lastLineOf(Last) && !is(Last, tok::semi))
    Last = Next++;
  size_t Start = firstCommentBefore(First);
  Item Result{.Value = {U.locate(Tokens[Start].getLocation()),
                        textOf(Start, Last).str()}};
  Result.CommentLength =
      textOf(Start, First).size() - Tokens[First].getLength();

  if (Unclaimed != 0 && lastLineOf(Unclaimed - 1) != lineOf(Start) &&
      llvm::all_of(llvm::seq(Unclaimed, Start),
                   [&](size_t Index) { return is(Index, tok::comment); }))
    Result.Gap = {U.locate(Tokens[Unclaimed - 1].getEndLoc()),
                  textOf(Unclaimed - 1, Start)
                      .drop_front(Tokens[Unclaimed - 1].getLength())
                      .drop_back(Tokens[Start].getLength())
                      .str()};

  size_t End =
      is(Last + 1, tok::comma) && Last + 1 < CloseIndex ? Last + 1 : Last;
  // The comment after `3};` is the last value's, unless the list has one line.
  if (End + 1 >= CloseIndex && lineOf(0) != lineOf(Last) &&
      !is(Last, tok::semi))
    while (End + 2 < Tokens.size() && lineOf(End + 1) == lineOf(Last) &&
           Tokens[End + 1].isOneOf(tok::r_brace, tok::r_paren, tok::semi,
                                   tok::comma))
      ++End;
  auto ColumnOf = [&](size_t Index) {
    return U.sources().getSpellingColumnNumber(Tokens[Index].getLocation());
  };
  // A remark goes on in the lines below if they are indented past the item.
  size_t RemarkEnd = End;
  while (is(RemarkEnd + 1, tok::comment) && RemarkEnd + 2 < Tokens.size() &&
         (lineOf(RemarkEnd + 1) == lastLineOf(RemarkEnd) ||
          (RemarkEnd != End &&
           lineOf(RemarkEnd + 1) == lastLineOf(RemarkEnd) + 1 &&
           ColumnOf(RemarkEnd + 1) > ColumnOf(First))))
    ++RemarkEnd;
  Result.EndsLine = RemarkEnd + 1 < Tokens.size() &&
                    lineOf(RemarkEnd + 1) != lastLineOf(RemarkEnd);
  if (!Result.EndsLine)
    RemarkEnd = End;
  Result.Remark = {
      U.locate(Tokens[End].getEndLoc()),
      textOf(End, RemarkEnd).drop_front(Tokens[End].getLength()).str()};
  Unclaimed = RemarkEnd + 1;
  return Result;
}

} // namespace attrlint

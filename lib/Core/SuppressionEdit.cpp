//===- SuppressionEdit.cpp - Writing a comment that silences a finding ----===//
//
// A block comment between two tokens is right in every dialect, before a
// backslash and before another comment. Only a lexer knows where that is.
//
//===----------------------------------------------------------------------===//

#include "attrlint/Core/Suppression.h"
#include "attrlint/Core/Text.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

namespace attrlint {

namespace {

struct Lexeme {
  size_t Begin, End;
  clang::tok::TokenKind Kind;
};

} // namespace

/// The tokens and comments that touch the offsets from From to To.
static std::vector<Lexeme> lexemesIn(StringRef Text, size_t From, size_t To) {
  clang::LangOptions Dialect;
  Dialect.LineComment = Dialect.RawStringLiterals = true;
  Dialect.CPlusPlus = Dialect.CPlusPlus11 = Dialect.CPlusPlus14 = true;
  std::string Terminated = Text.str();
  const char *Start = Terminated.c_str();
  clang::Lexer Lexer({}, Dialect, Start, Start, Start + Text.size());
  Lexer.SetCommentRetentionState(true);

  std::vector<Lexeme> Result;
  for (clang::Token Token;;) {
    Lexer.LexFromRawLexer(Token);
    size_t End = Lexer.getBufferLocation() - Start;
    if (Token.is(clang::tok::eof) || End - Token.getLength() >= To)
      return Result;
    if (End > From)
      Result.push_back({End - Token.getLength(), End, Token.getKind()});
  }
}

std::optional<Edit> suppressionFor(const Finding &Found, StringRef Text) {
  size_t From = startOfLine(Text, Found.At.Offset);
  size_t To =
      std::min(Text.find_first_of("\r\n", Found.At.Offset), Text.size());
  auto Insert = [&](size_t Offset, std::string Words) {
    Edit Result{.At = Found.At, .Text = std::move(Words)};
    Result.At.Column += Offset - std::exchange(Result.At.Offset, Offset);
    return Result;
  };
  std::vector<Lexeme> Lexemes = lexemesIn(Text, From, To);

  for (const Suppression &Old : findSuppressions(Found.At.File, Text)) {
    bool IsInComment = llvm::any_of(Lexemes, [&](const Lexeme &L) {
      return L.Kind == clang::tok::comment && L.Begin < Old.At.Offset &&
             Old.At.Offset < L.End;
    });
    if (IsInComment && Old.Kind == Suppression::Line && Old.List &&
        Old.At.Line == Found.At.Line)
      return Insert(Old.List->rtrim().end() - Text.begin(),
                    (Old.List->trim().empty() ? "" : ", ") + Found.Check);
  }

  llvm::erase_if(Lexemes,
                 [](const Lexeme &L) { return L.Kind == clang::tok::comment; });
  std::string Comment = format("/* NOLINT({0}) */", Found.Check);
  for (const Lexeme &L : llvm::reverse(Lexemes)) {
    // A space there could part a macro's name from its parameters.
    bool IsSpliced = L.Kind == clang::tok::raw_identifier &&
                     Text.substr(L.End).starts_with("\\");
    if (L.End <= To && !IsSpliced)
      return Insert(L.End, " " + Comment);
  }
  if (!Lexemes.empty() && Lexemes.back().Begin >= From)
    return Insert(Lexemes.back().Begin, Comment + " ");
  return std::nullopt;
}

} // namespace attrlint

//===- Words.cpp - Identifiers and tokens of the user's text --------------===//

#include "attrlint/Analysis/Words.h"
#include "clang/Basic/AttributeCommonInfo.h"

using namespace clang;

namespace attrlint {

StringRef takeWord(StringRef &Text) {
  auto IsInWord = [](char C) { return isAsciiIdentifierContinue(C); };
  Text = Text.drop_until(IsInWord);
  StringRef Word = Text.take_while(IsInWord);
  Text = Text.drop_front(Word.size());
  return Word;
}

bool isMacro(StringRef Word, const Unit &U) {
  return U.preprocessor().getIdentifierInfo(Word)->hadMacroDefinition();
}

bool isKnownAttribute(StringRef Name, const Unit &U, bool HasBrackets) {
  return AttributeCommonInfo::getParsedKind(
             U.preprocessor().getIdentifierInfo(Name), nullptr,
             HasBrackets ? AttributeCommonInfo::AS_CXX11
                         : AttributeCommonInfo::AS_GNU) !=
         AttributeCommonInfo::UnknownAttribute;
}

std::vector<Token> rawTokensOf(FileID File, const Unit &U) {
  Lexer Raw(File, U.sources().getBufferOrFake(File), U.sources(),
            U.context().getLangOpts());
  std::vector<Token> Tokens;
  do
    Raw.LexFromRawLexer(Tokens.emplace_back());
  while (Tokens.back().isNot(tok::eof));
  return Tokens;
}

} // namespace attrlint

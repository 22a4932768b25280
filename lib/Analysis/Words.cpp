//===- Words.cpp - Identifiers and tokens of the user's text --------------===//

#include "attrlint/Analysis/Words.h"
#include "clang/Basic/AttributeCommonInfo.h"

using namespace clang;

namespace attrlint {

StringRef takeWord(StringRef &Text) {
  auto IsInWord = [](char C) { return isAsciiIdentifierContinue(C); };
  const char *Begin = llvm::find_if(Text, IsInWord),
             *End = std::find_if_not(Begin, Text.end(), IsInWord);
  Text = {End, size_t(Text.end() - End)};
  return {Begin, size_t(End - Begin)};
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

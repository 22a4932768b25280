//===- SkippedText.cpp - A body whose macros are expanded later -----------===//

#include "SkippedText.h"

using namespace clang;

namespace attrlint {

std::vector<Token> lexUnexpanded(SourceRange Braces, const Preprocessor &PP) {
  const SourceManager &SM = PP.getSourceManager();
  auto [File, Offset] = SM.getDecomposedLoc(Braces.getBegin());
  StringRef Text = SM.getBufferData(File);
  Lexer Raw(SM.getLocForStartOfFile(File), PP.getLangOpts(), Text.begin(),
            Text.begin() + Offset, Text.end());
  std::vector<Token> Tokens;
  while (Tokens.empty() || Tokens.back().getLocation() < Braces.getEnd()) {
    Raw.LexFromRawLexer(Tokens.emplace_back());
    if (Tokens.back().is(tok::raw_identifier))
      PP.LookUpIdentifierInfo(Tokens.back());
  }
  return Tokens;
}

namespace {

/// Gives macros their earlier meanings, and leaves no trace in their history.
class EarlierMacros {
public:
  EarlierMacros(ArrayRef<MacroMeaning> Wanted, Preprocessor &PP) : PP(PP) {
    for (auto [Name, Macro] : Wanted) {
      if (PP.getMacroInfo(Name) == Macro)
        continue;
      MacroDirective *Latest = PP.getLocalMacroDirectiveHistory(Name);
      Covered.emplace_back(Name, Latest);
      if (Macro)
        PP.appendDefMacroDirective(Name, Macro);
      else
        PP.appendMacroDirective(Name,
                                new (PP.getPreprocessorAllocator())
                                    UndefMacroDirective(Latest->getLocation()));
    }
  }
  EarlierMacros(const EarlierMacros &) = delete;

  ~EarlierMacros() {
    for (auto [Name, Latest] : Covered) {
      MacroDirective *Before = Latest->getPrevious();
      Latest->setPrevious(nullptr);
      PP.appendMacroDirective(Name, Latest);
      Latest->setPrevious(Before);
    }
  }

private:
  Preprocessor &PP;
  SmallVector<std::pair<IdentifierInfo *, MacroDirective *>> Covered;
};

} // namespace

CachedTokens SkippedText::expand(Preprocessor &PP) const {
  EarlierMacros AsThen(Macros, PP);
  PP.setCounterValue(FirstCount);
  std::vector<Token> Written = lexUnexpanded(Braces, PP);
  CachedTokens Expanded;
  Written.emplace_back().startToken();
  Written.back().setKind(tok::eof);
  PP.EnterTokenStream(Written, /*DisableMacroExpansion=*/false,
                      /*IsReinject=*/false);
  Token Next;
  for (PP.Lex(Next); Next.isNot(tok::eof); PP.Lex(Next))
    Expanded.push_back(Next);
  PP.RemoveTopOfLexerStack();
  return Expanded;
}

} // namespace attrlint

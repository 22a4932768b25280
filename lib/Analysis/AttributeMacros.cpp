//===- AttributeMacros.cpp - A project's own attribute spellings ----------===//

#include "attrlint/Analysis/AttributeMacros.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace attrlint {

std::optional<std::string>
AttributeMacro::spell(ArrayRef<std::string> Wanted) const {
  ArrayRef<std::string> Patterns = Arguments;
  // `format(printf, n, n + 1)`
  if (Wanted.size() == 3 && Patterns.size() == 5 &&
      Patterns.drop_front(2) == ArrayRef<std::string>{Patterns[1], "+", "1"} &&
      std::stoi(Wanted[2]) == std::stoi(Wanted[1]) + 1) {
    Patterns = Patterns.take_front(2);
    Wanted = Wanted.take_front(2);
  }
  if (Wanted.size() != Patterns.size())
    return std::nullopt;
  std::vector<std::string> Values(ParameterCount.value_or(0));
  for (auto [Own, Value] : llvm::zip(Patterns, Wanted)) {
    StringRef Pattern = Own;
    unsigned Index = 0;
    if (Pattern.consume_front("$") && !Pattern.getAsInteger(10, Index) &&
        Values[Index].empty())
      Values[Index] = Value;
    else if (Pattern != withoutUnderscores(Value))
      return std::nullopt;
  }
  if (llvm::is_contained(Values, ""))
    return std::nullopt;
  return ParameterCount ? format("{0}({1})", Name, llvm::join(Values, ", "))
                        : Name;
}

/// The attribute's name and arguments, if that is all that the macro holds.
static std::vector<std::string> readAttribute(const MacroInfo &Info,
                                              const Preprocessor &PP) {
  ArrayRef<Token> Tokens = Info.tokens();
  if (Tokens.size() == 1 && Tokens.front().is(tok::kw__Noreturn))
    return {"noreturn"};
  constexpr size_t Shortest = 5, Longest = 24;
  if (Tokens.size() < Shortest || Tokens.size() > Longest ||
      !Tokens.front().isOneOf(tok::kw___attribute, tok::l_square))
    return {};
  std::vector<std::string> Words;
  for (const Token &Tok : Tokens.drop_front()) {
    if (Tok.isOneOf(tok::l_paren, tok::r_paren, tok::l_square, tok::r_square) ||
        (Tok.is(tok::comma) && Words.size() > 1))
      continue;
    const IdentifierInfo *Name = Tok.getIdentifierInfo();
    int Parameter = Name ? Info.getParameterNum(Name) : -1;
    Words.push_back(Parameter >= 0
                        ? format("${0}", Parameter)
                        : withoutUnderscores(PP.getSpelling(Tok)).str());
    if (Words.back().starts_with("gnu_"))
      Words.back().erase(0, 4);
    if (Words == std::vector<std::string>{"gnu", "::"})
      Words.clear();
  }
  return Words;
}

void AttributeMacros::findMacros() {
  ByAttribute.emplace();
  Preprocessor &PP = U.preprocessor();
  for (const IdentifierInfo *Name : U.directives().attributeMacros()) {
    const MacroInfo *Info = PP.getMacroInfo(Name);
    if (!Info || Info->isVariadic() || !U.isUserCode(Info->getDefinitionLoc()))
      continue;
    std::vector<std::string> Words = readAttribute(*Info, PP);
    if (Words.empty())
      continue;
    AttributeMacro Macro{Name->getName().str(),
                         {Words.begin() + 1, Words.end()}};
    if (Info->isFunctionLike())
      Macro.ParameterCount = Info->getNumParams();
    Macro.IsStandard = Info->tokens().front().is(tok::l_square);
    (*ByAttribute)[Words.front()].push_back({Name, Info, std::move(Macro)});
  }
}

std::vector<AttributeMacro> AttributeMacros::visibleAt(StringRef Attribute,
                                                       SourceLocation Loc) {
  if (!ByAttribute)
    findMacros();
  std::vector<AttributeMacro> Visible;
  for (const Defined &Each : (*ByAttribute)[Attribute]) {
    SourceLocation Definition = Each.Info->getDefinitionLoc();
    if (U.directives().isAlwaysRead(Definition, Loc) &&
        U.sources().isBeforeInTranslationUnit(Definition, Loc))
      Visible.push_back(Each.Macro);
  }
  llvm::sort(Visible);
  Visible.erase(llvm::unique(Visible), Visible.end());
  return Visible;
}

} // namespace attrlint

//===- AttributeMacros.cpp - A project's own attribute spellings ----------===//

#include "attrlint/Analysis/AttributeMacros.h"
#include "attrlint/Core/Text.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace attrlint {

std::optional<std::string>
AttributeMacro::spell(ArrayRef<std::string> Wanted) const {
  if (Wanted.size() != Arguments.size())
    return std::nullopt;
  std::vector<std::string> Values(ParameterCount.value_or(0));
  for (auto [Own, Value] : llvm::zip(Arguments, Wanted)) {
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
  constexpr size_t Shortest = 5, Longest = 20;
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

static bool spellsAttribute(StringRef Text, StringRef Attribute) {
  return mentions(Text, format("__{0}__", Attribute)) ||
         (Attribute == "noreturn" && mentions(Text, "_Noreturn")) ||
         (mentions(Text, Attribute) &&
          (Text.contains("__attribute") || Text.contains("[[")));
}

bool AttributeMacros::isDormantIn(StringRef Attribute, StringRef Text) {
  auto [Known, IsNew] = DormantNames.try_emplace(Attribute);
  if (IsNew) {
    for (SourceRange Branch : U.directives().skipped()) {
      if (!U.isUserCode(Branch.getBegin()))
        continue;
      StringRef Skipped = U.directives().textOf(Branch);
      if (!Skipped.contains(Attribute.drop_front()))
        continue;
      for (StringRef Directive : llvm::split(Skipped, '#'))
        if (Directive = Directive.ltrim();
            Directive.consume_front("define") &&
            spellsAttribute(Directive, Attribute))
          Known->second.insert(Directive.ltrim().take_while(
              [](char C) { return isAsciiIdentifierContinue(C); }));
    }
  }
  return (Text.contains('#') && spellsAttribute(Text, Attribute)) ||
         llvm::any_of(Known->second, [&](StringRef Name) {
           return !Name.empty() && mentions(Text, Name);
         });
}

} // namespace attrlint

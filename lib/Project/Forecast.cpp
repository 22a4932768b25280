//===- Forecast.cpp - What the start of a source will have parsed ---------===//

#include "Forecast.h"

using namespace clang;

namespace attrlint {

/// Stands in for a string, such as the name that each file gives to its log. It
/// is an error wherever it is parsed, even after `#` has put it in quotes.
constexpr llvm::StringLiteral AnyString = "\\x";

bool isUntouched(const ScoutedFile &File, const Forecast::Context &Parse) {
  const IdentifierTable &Words = Parse.PP.getIdentifierTable();
  return !Parse.Included.contains(File.Identity) &&
         (File.Start.Guard.empty() ||
          Words.find(File.Start.Guard) == Words.end());
}

Forecast::Forecast(const ScoutedFile &Source, Context &Parse) : Parse(&Parse) {
  enter(Source);
}

void Forecast::enter(const ScoutedFile &File) {
  bool LooksInside =
      (Visits.empty() || !Parse->IsCautious) && isUntouched(File, *Parse);
  Visits.push_back({&File});
  if (LooksInside)
    Visits.back().Rest = File.Start.Directives;
}

void Forecast::include(const Directive &Include) {
  Visit &Here = Visits.back();
  const ScoutedFile *Header = Parse->Scout.find(Include, *Here.File);
  if (!Header || llvm::any_of(Visits, [&](const Visit &Each) {
        return Each.File->Identity == Header->Identity;
      })) {
    Here.Rest = {};
    return;
  }
  bool IsFirst = false;
  OptionalFileEntryRef Earlier = Parse->Included.lookup(Header->Identity);
  if (Earlier && !Parse->PP.getHeaderSearchInfo().ShouldEnterIncludeFile(
                     Parse->PP, *Earlier, /*isImport=*/false,
                     /*ModulesEnabled=*/false, nullptr, IsFirst))
    Here.Done.push_back({&Here.Rest.consume_front(), Header});
  else
    enter(*Header);
}

std::optional<bool> Forecast::evaluate(const Directive::Test &Test) const {
  Preprocessor &PP = Parse->PP;
  StringRef Digits = Test.Word;
  if (llvm::any_of(Visits, [&](const Visit &Each) {
        return Each.File->Start.Guard == Test.Word;
      }))
    return std::nullopt;
  if (!isDigit(Digits.front())) {
    Token Name;
    Name.startToken();
    Name.setKind(tok::identifier);
    Name.setIdentifierInfo(PP.getIdentifierInfo(Test.Word));
    MacroDefinition Macro = PP.getMacroDefinition(Name.getIdentifierInfo());
    PP.getPPCallbacks()->Defined(Name, Macro, {});
    if (!Test.IsOfValue)
      return bool(Macro);
    // `true` and `not` are no macros, and yet not zero.
    if (!Macro)
      return Name.getIdentifierInfo()->getTokenID() == tok::identifier
                 ? std::optional(false)
                 : std::nullopt;
    const MacroInfo &Definition = *Macro.getMacroInfo();
    if (Definition.isFunctionLike() || Definition.getNumTokens() != 1 ||
        Definition.tokens()[0].isNot(tok::numeric_constant))
      return std::nullopt;
    const Token &Number = Definition.tokens()[0];
    Digits = {Number.getLiteralData(), Number.getLength()};
  }
  uint64_t Value = 0;
  if (!Test.IsOfValue || Digits.getAsInteger(0, Value))
    return std::nullopt;
  return Value != 0;
}

std::optional<bool> Forecast::evaluate(const Directive &Conditional) const {
  if (Conditional.Condition.empty())
    return std::nullopt;
  bool Any = false;
  for (ArrayRef<Directive::Test> Tests : Conditional.Condition) {
    bool All = true;
    for (const Directive::Test &Test : Tests) {
      std::optional<bool> Holds = evaluate(Test);
      if (!Holds)
        return std::nullopt;
      All &= *Holds != Test.IsNegated;
    }
    Any |= All;
  }
  return Any;
}

/// Goes on to the `#elif`, `#else` or `#endif` that ends this branch.
void Forecast::skipBranch() {
  ArrayRef<Directive> &Rest = Visits.back().Rest;
  Rest = Rest.drop_front();
  for (unsigned Depth = 0; !Rest.empty(); Rest = Rest.drop_front()) {
    Directive::Category Kind = Rest.front().Kind;
    if (Depth == 0 && Directive::If < Kind && Kind <= Directive::Endif)
      return;
    Depth += int(Kind == Directive::If) - int(Kind == Directive::Endif);
  }
}

/// Goes from an `#if` into the branch that is taken.
void Forecast::branch() {
  Visit &Here = Visits.back();
  for (; !Here.Rest.empty(); skipBranch()) {
    const Directive &Head = Here.Rest.front();
    if (Head.Kind == Directive::If || Head.Kind == Directive::Elif) {
      std::optional<bool> Holds = evaluate(Head);
      if (!Holds)
        break;
      Here.Done.push_back({.Of = &Head, .Holds = *Holds});
      if (!*Holds)
        continue;
    }
    Here.Rest = Here.Rest.drop_front();
    return;
  }
  Here.Rest = {};
}

std::optional<Step> Forecast::next() {
  while (!Visits.back().Rest.empty()) {
    ArrayRef<Directive> &Rest = Visits.back().Rest;
    const Directive &Head = Rest.front();
    switch (Head.Kind) {
    case Directive::Include:
      include(Head);
      break;
    case Directive::If:
      branch();
      break;
    case Directive::Elif:
    case Directive::Else:
      skipBranch();
      break;
    case Directive::Endif:
      Rest = Rest.drop_front();
      break;
    case Directive::Define:
      if (!Parse->IsCautious && Visits.size() == 1)
        return Step{.Macro = Head.Name,
                    .Value =
                        Head.Value.starts_with("\"") ? AnyString : Head.Value};
      [[fallthrough]];
    case Directive::Unknown:
      Rest = {};
    }
  }
  if (Visits.size() == 1)
    return std::nullopt;
  return Step{Visits.back().File, Visits.back().Done};
}

void Forecast::advance(size_t Depth) {
  Visit::Outcome Result;
  for (; Depth != 0; --Depth, Visits.pop_back())
    Result.Included = Visits.back().File;
  Result.Of = &Visits.back().Rest.consume_front();
  if (!Result.Included)
    Result.Defined =
        Parse->PP.getMacroInfo(Parse->PP.getIdentifierInfo(Result.Of->Name));
  Visits.back().Done.push_back(Result);
}

} // namespace attrlint

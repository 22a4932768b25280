//===- Forecast.cpp - What the start of a source will have parsed ---------===//

#include "Forecast.h"

using namespace clang;

namespace attrlint {

/// Stands in for a string, such as the name that each file gives to its log. It
/// is an error wherever it is parsed, even after `#` has put it in quotes.
constexpr llvm::StringLiteral AnyString = "\\x";

bool SharedParse::isUntouched(const FoundFile &File) const {
  const IdentifierTable &Words = PP.getIdentifierTable();
  return !Included.contains(File.Identity) &&
         (File.Start.Guard.empty() ||
          Words.find(File.Start.Guard) == Words.end());
}

Forecast::Forecast(const FoundFile &Source, SharedParse &Parse)
    : Parse(&Parse) {
  enter(Source);
}

void Forecast::enter(const FoundFile &File) {
  // Microsoft's compiler searches the folders of all that include a file.
  bool LooksInside = !Parse->PP.getLangOpts().MSVCCompat &&
                     (Visits.empty() || !Parse->IsCautious) &&
                     Parse->isUntouched(File);
  Visits.push_back({&File});
  if (LooksInside)
    Visits.back().Rest = File.Start.Lines;
}

void Forecast::include(const PrologueLine &Include) {
  Visit &Here = Visits.back();
  const FoundFile *Header = Parse->Finder.find(Include, *Here.File);
  if (!Header || llvm::any_of(Visits, [&](const Visit &Each) {
        return Each.File->Identity == Header->Identity;
      })) {
    Here.Rest = {};
    return;
  }
  bool IsFirst = false;
  SharedParse::Inclusion Earlier = Parse->Included.lookup(Header->Identity);
  if (Earlier.IsBySource &&
      !Parse->PP.getHeaderSearchInfo().ShouldEnterIncludeFile(
          Parse->PP, *Earlier.File, /*isImport=*/false,
          /*ModulesEnabled=*/false, nullptr, IsFirst))
    Here.Done.push_back({&Here.Rest.consume_front(), Header});
  else
    enter(*Header);
}

std::optional<bool> Forecast::evaluate(const PrologueLine::Test &Test) const {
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
    if (Name.getIdentifierInfo()->isPoisoned())
      return std::nullopt;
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

std::optional<bool> Forecast::evaluate(const PrologueLine &Conditional) const {
  if (Conditional.Condition.empty())
    return std::nullopt;
  bool Any = false;
  for (ArrayRef<PrologueLine::Test> Tests : Conditional.Condition) {
    bool All = true;
    for (const PrologueLine::Test &Test : Tests) {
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
  ArrayRef<PrologueLine> &Rest = Visits.back().Rest;
  Rest = Rest.drop_front();
  for (int Depth = 0;
       !Rest.empty() && (Depth != 0 || !Rest.front().endsBranch());)
    Depth += Rest.consume_front().nesting();
}

/// Goes from an `#if` into the branch that is taken.
void Forecast::branch() {
  Visit &Here = Visits.back();
  for (; !Here.Rest.empty(); skipBranch()) {
    const PrologueLine &Head = Here.Rest.front();
    if (Head.Kind == PrologueLine::If || Head.Kind == PrologueLine::Elif) {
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
    ArrayRef<PrologueLine> &Rest = Visits.back().Rest;
    const PrologueLine &Head = Rest.front();
    switch (Head.Kind) {
    case PrologueLine::Include:
      include(Head);
      break;
    case PrologueLine::If:
      branch();
      break;
    case PrologueLine::Elif:
    case PrologueLine::Else:
      skipBranch();
      break;
    case PrologueLine::Endif:
      Rest = Rest.drop_front();
      break;
    case PrologueLine::Define:
      if (!Parse->IsCautious && Visits.size() == 1)
        return Step{.Macro = Head.Name,
                    .Value =
                        Head.Value.starts_with("\"") ? AnyString : Head.Value};
      [[fallthrough]];
    case PrologueLine::Unknown:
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

//===- WrittenAttributes.cpp - Attributes as the source has them ----------===//

#include "attrlint/Analysis/WrittenAttributes.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace attrlint {

StringRef withoutUnderscores(StringRef Name) {
  if (Name.size() > 4 && Name.starts_with("__") && Name.ends_with("__"))
    return Name.drop_front(2).drop_back(2);
  return Name;
}

/// The kinds that seeRare() has a case for.
constexpr auto IsNotable = [] {
  std::array<bool, tok::NUM_TOKENS> Result{};
  for (tok::TokenKind Kind :
       {tok::kw___attribute, tok::kw_alignas, tok::kw__Alignas, tok::l_square,
        tok::semi, tok::l_brace, tok::r_brace, tok::annot_pragma_pack})
    Result[Kind] = true;
  return Result;
}();

static bool opens(const Token &Tok) {
  return Tok.isOneOf(tok::l_paren, tok::l_square, tok::l_brace);
}

static bool closes(const Token &Tok) {
  return Tok.isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
}

static SmallVector<ArrayRef<Token>> splitAtCommas(ArrayRef<Token> Tokens) {
  SmallVector<ArrayRef<Token>> Items;
  int Depth = 0;
  size_t Start = 0;
  for (size_t Index = 0; Index <= Tokens.size(); ++Index) {
    if (Index == Tokens.size() ||
        (Depth == 0 && Tokens[Index].is(tok::comma))) {
      if (Index > Start)
        Items.push_back(Tokens.slice(Start, Index - Start));
      Start = Index + 1;
    } else {
      Depth += int(opens(Tokens[Index])) - int(closes(Tokens[Index]));
    }
  }
  return Items;
}

static StringRef wordOf(const Token &Tok) {
  return Tok.isAnnotation() || !Tok.getIdentifierInfo()
             ? ""
             : withoutUnderscores(Tok.getIdentifierInfo()->getName());
}

bool PackState::apply(const PackPragma &Pragma, size_t Index) {
  if (Pragma.IsInert)
    return true;
  if (Pragma.Pushes)
    Pushes.push_back({Index, Pragma.Label, InForce});
  auto Match = llvm::find_if(llvm::reverse(Pushes), [&](const Push &Each) {
    return Pragma.Label.empty() || Each.Label == Pragma.Label;
  });
  bool HasMatch = Match != Pushes.rend();
  if (Pragma.Pops && HasMatch) {
    InForce = Match->Saved;
    Pushes.erase(std::prev(Match.base()), Pushes.end());
  }
  if (Pragma.Bytes != 0)
    InForce = Index;
  else if (Pragma.Value || (!Pragma.Pushes && !Pragma.Pops))
    InForce.reset();
  return !Pragma.Pops || HasMatch;
}

WrittenAttributes::WrittenAttributes(Preprocessor &PP)
    : PP(PP), AssumeAligned(PP.getIdentifierInfo("__builtin_assume_aligned")) {
  PP.setTokenWatcher([this](const Token &Tok) { see(Tok); });
}

/// This runs for every token, so the usual ones take no call.
void WrittenAttributes::see(const Token &Tok) {
  if (!Specifier.empty() || !Unfollowed.empty())
    return seeRare(Tok);
  tok::TokenKind Kind = Tok.getKind();
  if (Kind == tok::l_paren)
    ++Depth;
  else if (Kind == tok::r_paren)
    Depth -= unsigned(Depth != 0);
  else if (Kind == tok::identifier
               ? Depth == 0 || Tok.getIdentifierInfo() == AssumeAligned
               : IsNotable[Kind])
    return seeRare(Tok);
  Last = {Tok.getLocation(), Kind};
}

[[gnu::noinline]] void WrittenAttributes::seeRare(const Token &Tok) {
  if (!Specifier.empty())
    return collect(Tok);
  switch (Tok.getKind()) {
  case tok::identifier:
    if (Tok.getIdentifierInfo() == AssumeAligned)
      Specifier.push_back(Tok);
    else if (Depth == 0)
      Names.push_back(Tok.getLocation());
    break;
  case tok::kw___attribute:
  case tok::kw_alignas:
  case tok::kw__Alignas:
    return Specifier.push_back(Tok);
  case tok::l_square:
    if (Last.Kind == tok::l_square) {
      Specifier.push_back(Tok);
      Specifier.back().setLocation(std::exchange(Last, BeforeBracket).Loc);
      SpecifierDepth = 2;
      return;
    }
    BeforeBracket = Last;
    break;
  case tok::l_paren:
    ++Depth;
    break;
  case tok::r_paren:
    Depth -= unsigned(Depth != 0);
    break;
  case tok::semi:
  case tok::l_brace:
  case tok::r_brace:
    EarlierBrace = std::exchange(
        Brace, Tok.is(tok::r_brace) ? Tok.getLocation() : SourceLocation());
    endDeclaration();
    break;
  case tok::annot_pragma_pack:
    return addPragma(Tok);
  default:
    break;
  }
  Last = {Tok.getLocation(), Tok.getKind()};
  while (!Unfollowed.empty())
    Unfollowed.pop_back_val()->After = Last;
}

void WrittenAttributes::collect(const Token &Tok) {
  Specifier.push_back(Tok);
  if (opens(Tok))
    ++SpecifierDepth;
  else if (SpecifierDepth == 0)
    return Specifier.clear();
  if (!closes(Tok) || --SpecifierDepth != 0)
    return;

  if (Specifier.front().isOneOf(tok::kw___attribute, tok::l_square))
    addSpecifier(Specifier);
  else
    addAttribute(Specifier);
  Specifier.clear();
}

void WrittenAttributes::addSpecifier(ArrayRef<Token> Tokens) {
  bool HasBrackets = Tokens.front().is(tok::l_square);
  size_t Opening = HasBrackets ? 1 : 3;
  if (Tokens.size() <= Opening + 2)
    return;
  ArrayRef<Token> List = Tokens.drop_front(Opening).drop_back(2);
  StringRef Scope;
  if (List.size() > 3 && List.front().is(tok::kw_using)) {
    Scope = wordOf(List[1]);
    List = List.drop_front(3);
  }
  SmallVector<ArrayRef<Token>> Items = splitAtCommas(List);
  Unfollowed.push_back(new (Storage) AttributeSpecifier{
      .Range = {Tokens.front().getLocation(), Tokens.back().getLocation()},
      .Before = Last,
      .EarlierBrace = Last.Kind == tok::semi ? EarlierBrace : SourceLocation(),
      .ItemCount = unsigned(Items.size()),
      .HasBrackets = HasBrackets});
  for (ArrayRef<Token> Item : Items)
    addAttribute(Item, Scope, Unfollowed.back());
}

void WrittenAttributes::addAttribute(ArrayRef<Token> Tokens, StringRef Scope,
                                     const AttributeSpecifier *Within) {
  SourceLocation Begin = Tokens.front().getLocation();
  if (Tokens.size() > 2 && Tokens[1].is(tok::coloncolon)) {
    Scope = wordOf(Tokens.front());
    Tokens = Tokens.drop_front(2);
  }
  WrittenAttribute Attribute{wordOf(Tokens.front()),
                             Tokens.front().getLocation(),
                             Begin,
                             {},
                             Scope,
                             Within};
  if (Attribute.Name.empty())
    return;
  if (Tokens.size() > 3 && Tokens[1].is(tok::l_paren)) {
    auto Arguments =
        splitAtCommas(Tokens.drop_front(2).drop_back().copy(Storage));
    Attribute.Arguments = ArrayRef(Arguments).copy(Storage);
    HasFormat |= Depth == 0 && Attribute.Name.starts_with("format");
  }
  Attributes.push_back(Attribute);
}

void WrittenAttributes::addPragma(const Token &Annotation) {
  const auto &Info =
      *static_cast<Sema::PragmaPackInfo *>(Annotation.getAnnotationValue());
  PackPragma Pragma{Annotation.getLocation(),
                    (Info.Action & Sema::PSK_Push) != 0,
                    (Info.Action & Sema::PSK_Pop) != 0, Info.SlotLabel};
  Pragma.IsInert = Info.Action == Sema::PSK_Show;
  if (Info.Alignment.is(tok::numeric_constant)) {
    Pragma.Value = Info.Alignment;
    std::string Digits = PP.getSpelling(Info.Alignment);
    Pragma.IsInert =
        StringRef(Digits).rtrim("uUlL").getAsInteger(0, Pragma.Bytes) ||
        !llvm::is_contained({0U, 1U, 2U, 4U, 8U, 16U}, Pragma.Bytes);
  }
  Packing.apply(Pragma, Pragmas.size());
  Pragma.InForce = Packing.InForce;
  Pragmas.push_back(Pragma);
}

const PackPragma *WrittenAttributes::packPragmaAt(SourceLocation Loc) const {
  auto Next = llvm::partition_point(Pragmas, [&](const PackPragma &Pragma) {
    return PP.getSourceManager().isBeforeInTranslationUnit(Pragma.Loc, Loc);
  });
  if (Next == Pragmas.begin())
    return nullptr;
  std::optional<size_t> InForce = std::prev(Next)->InForce;
  return InForce ? &Pragmas[*InForce] : nullptr;
}

void WrittenAttributes::endDeclaration() {
  if (std::exchange(HasFormat, false))
    for (SourceLocation Name : Names)
      ByName[Name] = {FirstAttribute, Attributes.size() - FirstAttribute};
  Names.clear();
  FirstAttribute = Attributes.size();
  Depth = 0;
}

ArrayRef<WrittenAttribute>
WrittenAttributes::ofDeclaration(SourceLocation NameLoc) const {
  auto [First, Count] = ByName.lookup(NameLoc);
  return all().slice(First, Count);
}

std::optional<std::pair<size_t, size_t>>
WrittenAttributes::findArgument(SourceLocation Begin,
                                SourceLocation Inside) const {
  // The parser has usually just read it.
  for (size_t Index = Attributes.size(); Index-- != 0;) {
    const WrittenAttribute &Attribute = Attributes[Index];
    if (Attribute.Arguments.empty() ||
        (Attribute.Begin != Begin && Attribute.NameLoc != Begin))
      continue;
    for (auto [Position, Tokens] : llvm::enumerate(Attribute.Arguments))
      for (const Token &Tok : Tokens)
        if (Tok.getLocation() == Inside)
          return {{Index, Position}};
    return {{Index, 0}};
  }
  return std::nullopt;
}

} // namespace attrlint

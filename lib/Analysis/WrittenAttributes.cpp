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

static PackPragma readPragma(const Token &Annotation) {
  const auto &Info =
      *static_cast<Sema::PragmaPackInfo *>(Annotation.getAnnotationValue());
  PackPragma Pragma{Annotation.getLocation(),
                    (Info.Action & Sema::PSK_Push) != 0,
                    (Info.Action & Sema::PSK_Pop) != 0, Info.SlotLabel};
  if (Info.Alignment.is(tok::numeric_constant))
    Pragma.Value = Info.Alignment;
  return Pragma;
}

WrittenAttributes::WrittenAttributes(Preprocessor &PP)
    : SM(PP.getSourceManager()),
      AssumeAligned(PP.getIdentifierInfo("__builtin_assume_aligned")) {
  PP.setTokenWatcher([this](const Token &Tok) { see(Tok); });
}

void WrittenAttributes::see(const Token &Tok) {
  if (!Specifier.empty())
    return collect(Tok);
  bool WasBracket = std::exchange(FollowsBracket, Tok.is(tok::l_square));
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
    Specifier.push_back(Tok);
    break;
  case tok::l_square:
    if (WasBracket) {
      Specifier.push_back(Tok);
      SpecifierDepth = 2;
      FollowsBracket = false;
    }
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
    endDeclaration();
    break;
  case tok::annot_pragma_pack:
    addPragma(readPragma(Tok));
    break;
  default:
    break;
  }
}

void WrittenAttributes::collect(const Token &Tok) {
  Specifier.push_back(Tok);
  if (opens(Tok))
    ++SpecifierDepth;
  else if (SpecifierDepth == 0)
    return Specifier.clear();
  if (!closes(Tok) || --SpecifierDepth != 0)
    return;

  ArrayRef<Token> Tokens = Specifier;
  if (!Tokens.front().isOneOf(tok::kw___attribute, tok::l_square))
    addAttribute(Tokens);
  else if (size_t Opening = Tokens.front().is(tok::l_square) ? 1 : 3;
           Tokens.size() > Opening + 2)
    for (ArrayRef<Token> Item :
         splitAtCommas(Tokens.drop_front(Opening).drop_back(2)))
      addAttribute(Item);
  Specifier.clear();
}

void WrittenAttributes::addAttribute(ArrayRef<Token> Tokens) {
  SourceLocation Begin = Tokens.front().getLocation();
  if (Tokens.size() > 2 && Tokens[1].is(tok::coloncolon))
    Tokens = Tokens.drop_front(2);
  const Token &Name = Tokens.front();
  if (Name.isAnnotation() || !Name.getIdentifierInfo())
    return;
  WrittenAttribute Attribute{
      withoutUnderscores(Name.getIdentifierInfo()->getName()),
      Name.getLocation(), Begin};
  if (Tokens.size() > 3 && Tokens[1].is(tok::l_paren)) {
    auto Arguments =
        splitAtCommas(Tokens.drop_front(2).drop_back().copy(Storage));
    Attribute.Arguments = ArrayRef(Arguments).copy(Storage);
    HasFormat |= Depth == 0 && Attribute.Name.starts_with("format");
  }
  Attributes.push_back(Attribute);
}

void WrittenAttributes::addPragma(PackPragma Pragma) {
  auto InForceBefore = [&](size_t Index) {
    return Index == 0 ? std::nullopt : Pragmas[Index - 1].InForce;
  };
  if (Pragma.Pushes || Pragma.Pops)
    Pragma.InForce = InForceBefore(Pragmas.size());
  if (Pragma.Pushes)
    Pushes.push_back(Pragmas.size());
  auto Match = llvm::find_if(llvm::reverse(Pushes), [&](size_t Index) {
    return Pragma.Label.empty() || Pragmas[Index].Label == Pragma.Label;
  });
  if (Pragma.Pops && Match != Pushes.rend()) {
    Pragma.InForce = InForceBefore(*Match);
    Pushes.erase(std::prev(Match.base()), Pushes.end());
  }
  if (Pragma.Value)
    Pragma.InForce = Pragmas.size();
  Pragmas.push_back(Pragma);
}

const PackPragma *WrittenAttributes::packPragmaAt(SourceLocation Loc) const {
  auto Next = llvm::partition_point(Pragmas, [&](const PackPragma &Pragma) {
    return SM.isBeforeInTranslationUnit(Pragma.Loc, Loc);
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

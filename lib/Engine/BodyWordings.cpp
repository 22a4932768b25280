//===- BodyWordings.cpp - What the tokens of a body come to ---------------===//

#include "BodyWordings.h"
#include "attrlint/Core/Finding.h"
#include "clang/Lex/MacroArgs.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace attrlint {

/// A body with more, such as one that logs its file's name, is read each time.
constexpr size_t MostVariants = 4;

bool appendUncounted(StringRef Text, unsigned First, unsigned End,
                     SmallVectorImpl<char> &Result) {
  bool HasCount = false;
  while (!Text.empty()) {
    StringRef Letters = Text.take_until(llvm::isDigit);
    StringRef Digits = Text.substr(Letters.size()).take_while(llvm::isDigit);
    Text = Text.substr(Letters.size() + Digits.size());
    unsigned Number = 0;
    bool IsCount =
        !Digits.getAsInteger(10, Number) && First <= Number && Number < End;
    Result.append(Letters.begin(), IsCount ? Letters.end() : Digits.end());
    if (IsCount)
      ("#" + Twine(Number - First)).toVector(Result);
    HasCount |= IsCount;
  }
  return HasCount;
}

static uint64_t digestTokens(ArrayRef<Token> Tokens, const Preprocessor &PP,
                             unsigned FirstCount = 0, unsigned EndCount = 0) {
  SmallString<4096> Text;
  for (const Token &Tok : Tokens) {
    // White space shows in what `#` makes of it.
    Text.append({char(Tok.getKind()),
                 char((Tok.getKind() >> 7) | int(Tok.hasLeadingSpace()) << 7)});
    if (!Tok.is(tok::identifier) && !Tok.isLiteral())
      continue;
    SmallString<32> Buffer;
    StringRef Spelling = Tok.isLiteral() ? PP.getSpelling(Tok, Buffer)
                                         : Tok.getIdentifierInfo()->getName();
    if (FirstCount != EndCount && Tok.getLocation().isMacroID())
      appendUncounted(Spelling, FirstCount, EndCount, Text);
    else
      Text += Spelling;
    Text += '\0';
  }
  return digestOf(Text);
}

BodyWordings &BodyWordings::listenTo(Preprocessor &PP, InertBodies &Known) {
  auto *Listener = new BodyWordings(PP, Known);
  PP.addPPCallbacks(std::unique_ptr<PPCallbacks>(Listener));
  return *Listener;
}

IdentifierInfo *BodyWordings::wordAt(unsigned Index) {
  if (Index >= Words.size())
    Words.resize(Known.Words.size());
  IdentifierInfo *&Word = Words[Index];
  if (!Word)
    Word = PP.getIdentifierInfo(Known.Words[Index]);
  return Word;
}

uint64_t BodyWordings::digestOfMacro(const MacroInfo &Macro) {
  auto [Found, IsNew] = MacroDigests.try_emplace(&Macro);
  if (IsNew) {
    SmallVector<uint64_t, 16> Parts{digestTokens(Macro.tokens(), PP),
                                    Macro.isFunctionLike(), Macro.isVariadic(),
                                    Macro.isBuiltinMacro()};
    for (const IdentifierInfo *Parameter : Macro.params())
      Parts.push_back(digestOf(Parameter->getName()));
    Found->second = llvm::stable_hash_combine(Parts);
  }
  return Found->second;
}

uint64_t BodyWordings::digestMacros(ArrayRef<unsigned> Indices) {
  SmallVector<uint64_t, 64> Parts;
  Meanings.clear();
  for (unsigned Index : Indices) {
    IdentifierInfo *Name = wordAt(Index);
    MacroInfo *Macro = PP.getMacroInfo(Name);
    Meanings.push_back({Name, Macro});
    if (Macro)
      Parts.append({Index, digestOfMacro(*Macro)});
  }
  return llvm::stable_hash_combine(Parts);
}

std::optional<Wording> BodyWordings::recall(const Token &Brace) {
  FirstCount = PP.getCounterValue();
  Begin = Brace.getLocation();
  Variants = nullptr;
  auto *Current = static_cast<Lexer *>(PP.getCurrentLexer());
  if (!Current || Brace.isNot(tok::l_brace) ||
      Current->getSourceLocation() != Begin.getLocWithOffset(1))
    return std::nullopt;
  // With its name and offset, __FILE__ and __LINE__ are the same too.
  const SrcMgr::FileInfo &File =
      PP.getSourceManager().getSLocEntry(Current->getFileID()).getFile();
  if (File.hasLineDirectives())
    return std::nullopt;
  unsigned Offset = Current->getCurrentBufferOffset() - 1;
  Text = Current->getBuffer().substr(Offset);
  auto &Earlier = Known.ByPlace[digestOf(File.getName()) + Offset];
  for (const InertBodies::Expansion &Each : Earlier) {
    if (digestOf(Text.take_front(Each.Length)) != Each.Text ||
        digestMacros(Each.Consulted) != Each.Macros)
      continue;
    Recalled = &Each;
    Wording Result{Each.Tokens, FirstCount, FirstCount + Each.Counts};
    for (const MacroMeaning &Word : ArrayRef(Meanings).take_front(Each.Names))
      Result.Names.push_back(Word.Name);
    return Result;
  }
  if (Earlier.size() < MostVariants)
    Variants = &Earlier;
  Consulted.clear();
  return std::nullopt;
}

const SkippedText &BodyWordings::skip() {
  auto *Current = static_cast<Lexer *>(PP.getCurrentLexer());
  Current->seek(Current->getCurrentBufferOffset() + Recalled->Length - 2,
                /*IsAtStartOfLine=*/false);
  PP.setCounterValue(FirstCount + Recalled->Counts);
  return *new (Storage) SkippedText{{Begin, Current->getSourceLocation()},
                                    FirstCount,
                                    ArrayRef(Meanings).copy(Storage)};
}

/// A word that is no macro ends up among the tokens, or in an argument.
void BodyWordings::MacroExpands(const Token &Name,
                                const MacroDefinition &Definition, SourceRange,
                                const MacroArgs *Args) {
  if (!Variants)
    return;
  const MacroInfo &Macro = *Definition.getMacroInfo();
  // __VA_OPT__ can expand an argument and then drop it.
  if (Macro.isBuiltinMacro()
          ? !llvm::is_contained({"__COUNTER__", "__FILE__", "__LINE__"},
                                Name.getIdentifierInfo()->getName())
          : Macro.isVariadic() &&
                llvm::any_of(Macro.tokens(), [](const Token &Tok) {
                  return Tok.is(tok::identifier) &&
                         Tok.getIdentifierInfo()->isStr("__VA_OPT__");
                }))
    Variants = nullptr;
  Consulted.insert(Name.getIdentifierInfo());
  for (unsigned Index = 0; Args && Index != Args->getNumMacroArguments();
       ++Index)
    for (const Token *Tok = Args->getUnexpArgument(Index); Tok->isNot(tok::eof);
         ++Tok)
      if (IdentifierInfo *Word = Tok->getIdentifierInfo())
        Consulted.insert(Word);
}

void BodyWordings::remember(ArrayRef<Token> Tokens, const Wording &Read) {
  SourceLocation End = Tokens.back().getLocation();
  if (End.isMacroID() ||
      !PP.getSourceManager().isWrittenInSameFile(Begin, End) ||
      Tokens.back().getLength() != 1 ||
      llvm::any_of(lexUnexpanded({Begin, End}, PP),
                   [](const Token &Tok) { return Tok.is(tok::hash); })) {
    // So that no later unit tries again.
    Variants->resize(MostVariants);
    return;
  }
  llvm::SmallSetVector<IdentifierInfo *, 32> All(llvm::from_range, Read.Names);
  All.insert_range(Consulted);
  for (const Token &Tok : Tokens)
    if (IdentifierInfo *Keyword = Tok.getIdentifierInfo())
      All.insert(Keyword);
  InertBodies::Expansion &Added = Variants->emplace_back();
  for (const IdentifierInfo *Word : All) {
    auto [Found, IsNew] =
        Known.WordIndices.try_emplace(Word->getName(), Known.Words.size());
    if (IsNew)
      Known.Words.push_back(Found->first());
    Added.Consulted.push_back(Found->second);
  }
  Added.Length = End.getRawEncoding() - Begin.getRawEncoding() + 1;
  Added.Counts = Read.EndCount - Read.FirstCount;
  Added.Names = Read.Names.size();
  Added.Text = digestOf(Text.take_front(Added.Length));
  Added.Macros = digestMacros(Added.Consulted);
  Added.Tokens = Read.Digest;
}

std::optional<Wording> BodyWordings::learn(ArrayRef<Token> Tokens) {
  llvm::scope_exit StopListening([&] { Variants = nullptr; });
  if (Tokens.empty())
    return std::nullopt;
  Wording Result{0, FirstCount, PP.getCounterValue()};
  Result.Digest = digestTokens(Tokens, PP, FirstCount, Result.EndCount);
  llvm::SmallPtrSet<const IdentifierInfo *, 32> Seen;
  for (const Token &Tok : Tokens)
    if (Tok.is(tok::identifier) && Seen.insert(Tok.getIdentifierInfo()).second)
      Result.Names.push_back(Tok.getIdentifierInfo());
  if (Variants)
    remember(Tokens, Result);
  return Result;
}

} // namespace attrlint

//===- BodyWordings.cpp - What the tokens of a body come to ---------------===//

#include "BodyWordings.h"
#include "attrlint/Core/Finding.h"
#include "clang/Lex/MacroArgs.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace attrlint {

/// A body that keeps changing, as one that logs its file's name does, is then
/// read each time.
constexpr unsigned MostAttempts = 4;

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
    if (!Tok.getIdentifierInfo() && !Tok.isLiteral())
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
    if (Macro || Name->isPoisoned())
      Parts.append({Index, Macro ? digestOfMacro(*Macro) : 0});
  }
  return llvm::stable_hash_combine(Parts);
}

/// Such a word is another in each unit, so it must mean nothing in any.
bool BodyWordings::areIdle(ArrayRef<InertBodies::CountedWord> Counted) const {
  const IdentifierTable &Table = PP.getIdentifierTable();
  return llvm::all_of(Counted, [&](const InertBodies::CountedWord &Each) {
    SmallString<64> Word;
    auto Found =
        Table.find((Each.Before + Twine(FirstCount + Each.Count) + Each.After)
                       .toStringRef(Word));
    return Found == Table.end() || (!Found->second->hasMacroDefinition() &&
                                    !Found->second->getFETokenInfo());
  });
}

std::optional<Wording> BodyWordings::recall(const Token &Brace) {
  FirstCount = PP.getCounterValue();
  Begin = Brace.getLocation();
  Learning = nullptr;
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
  InertBodies::Place &Here = Known.ByPlace[digestOf(File.getName()) + Offset];
  for (const InertBodies::Expansion &Each : Here.Variants) {
    if (digestOf(Text.take_front(Each.Length)) != Each.TextDigest ||
        digestMacros(Each.Consulted) != Each.MacroDigest ||
        !areIdle(Each.Counted))
      continue;
    Recalled = &Each;
    Wording Result{Each.WordingDigest, FirstCount,
                   FirstCount + Each.CounterUses};
    for (const MacroMeaning &Word :
         ArrayRef(Meanings).take_front(Each.NameCount))
      Result.Names.push_back(Word.Name);
    return Result;
  }
  if (Here.Attempts++ < MostAttempts)
    Learning = &Here;
  Consulted.clear();
  return std::nullopt;
}

const SkippedText &BodyWordings::skip() {
  auto *Current = static_cast<Lexer *>(PP.getCurrentLexer());
  Current->seek(Current->getCurrentBufferOffset() + Recalled->Length - 2,
                /*IsAtStartOfLine=*/false);
  PP.setCounterValue(FirstCount + Recalled->CounterUses);
  return *new (Storage) SkippedText{{Begin, Current->getSourceLocation()},
                                    FirstCount,
                                    ArrayRef(Meanings).copy(Storage)};
}

/// A word that is no macro ends up among the tokens, or in an argument.
void BodyWordings::MacroExpands(const Token &Name,
                                const MacroDefinition &Definition, SourceRange,
                                const MacroArgs *Args) {
  if (!Learning)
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
    Learning = nullptr;
  Consulted.insert(Name.getIdentifierInfo());
  for (unsigned Index = 0; Args && Index != Args->getNumMacroArguments();
       ++Index)
    for (const Token *Tok = Args->getUnexpArgument(Index); Tok->isNot(tok::eof);
         ++Tok)
      if (IdentifierInfo *Word = Tok->getIdentifierInfo())
        Consulted.insert(Word);
}

/// Whether a lexer that starts at the body reads it as the real one did.
bool BodyWordings::standsAlone(const Token &Last) const {
  SourceLocation End = Last.getLocation();
  if (End.isMacroID() || Last.getLength() != 1 ||
      !PP.getSourceManager().isWrittenInSameFile(Begin, End))
    return false;
  // In C89, the first `//` changes how the lexer takes later ones.
  return (PP.getLangOpts().LineComment ||
          !Text.take_front(End.getRawEncoding() - Begin.getRawEncoding())
               .contains("//")) &&
         llvm::none_of(lexUnexpanded({Begin, End}, PP),
                       [](const Token &Tok) { return Tok.is(tok::hash); });
}

/// Adds the ways in which __COUNTER__ may have made Word. False if there are
/// several.
static bool findCounts(StringRef Word, const Wording &Read,
                       std::vector<InertBodies::CountedWord> &Counted) {
  size_t Before = Counted.size();
  for (size_t Start = Word.find_if(llvm::isDigit); Start < Word.size();
       Start = Word.find_if(llvm::isDigit, Start + 1)) {
    uint64_t Number = 0;
    for (size_t End = Start; End != Word.size() && llvm::isDigit(Word[End]) &&
                             Number < Read.EndCount;) {
      Number = (Number * 10) + (Word[End++] - '0');
      if (Read.FirstCount <= Number && Number < Read.EndCount)
        Counted.push_back({Word.take_front(Start),
                           unsigned(Number - Read.FirstCount),
                           Word.drop_front(End)});
    }
  }
  return Counted.size() <= Before + 1;
}

void BodyWordings::remember(ArrayRef<Token> Tokens, Wording &Read) {
  if (PP.getDiagnostics().hasErrorOccurred() || !standsAlone(Tokens.back()))
    return;
  llvm::SmallSetVector<IdentifierInfo *, 32> All(llvm::from_range, Read.Names);
  All.insert_range(Consulted);
  for (const Token &Tok : Tokens)
    if (IdentifierInfo *Keyword = Tok.getIdentifierInfo())
      All.insert(Keyword);
  InertBodies::Expansion Added{
      .NameCount = unsigned(Read.Names.size()),
      .Length = Tokens.back().getLocation().getRawEncoding() -
                Begin.getRawEncoding() + 1,
      .CounterUses = Read.EndCount - Read.FirstCount};
  for (const IdentifierInfo *Word : All) {
    auto [Found, IsNew] =
        Known.WordIndices.try_emplace(Word->getName(), Known.Words.size());
    if (IsNew)
      Known.Words.push_back(Found->first());
    Added.Consulted.push_back(Found->second);
    if (!findCounts(Found->first(), Read, Added.Counted))
      return;
  }
  if (!areIdle(Added.Counted))
    return;
  Added.TextDigest = digestOf(Text.take_front(Added.Length));
  Added.MacroDigest = digestMacros(Added.Consulted);
  // To a check of the written attributes, it matters where tokens come from.
  Added.WordingDigest = Read.Digest = llvm::stable_hash_combine(
      Read.Digest, Added.TextDigest, Added.MacroDigest);
  Learning->Variants.push_back(std::move(Added));
}

std::optional<Wording> BodyWordings::learn(ArrayRef<Token> Tokens) {
  llvm::scope_exit StopListening([&] { Learning = nullptr; });
  if (Tokens.empty())
    return std::nullopt;
  Wording Result{0, FirstCount, PP.getCounterValue()};
  Result.Digest = digestTokens(Tokens, PP, FirstCount, Result.EndCount);
  llvm::SmallPtrSet<const IdentifierInfo *, 32> Seen;
  for (const Token &Tok : Tokens)
    if (Tok.is(tok::identifier) && Seen.insert(Tok.getIdentifierInfo()).second)
      Result.Names.push_back(Tok.getIdentifierInfo());
  if (Learning)
    remember(Tokens, Result);
  return Result;
}

} // namespace attrlint

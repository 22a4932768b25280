//===- SharedStart.cpp - Parsing once the includes that files start with --===//
//
// The shared includes stand in a text of their own, written as tightly as can
// be. So their places come before the rest of any real file, though they are
// not the real ones. Only findings about pack pragmas point at an include, and
// files with such a pragma in their start share nothing.
//
//===----------------------------------------------------------------------===//

#include "SharedStart.h"
#include "Fork.h"
#include "TypeTables.h"
#include "clang/Lex/Pragma.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace attrlint {

constexpr llvm::StringLiteral SentinelName = "attrlint_end_of_shared_start";
/// A copy of the process pays for each page that it writes to. Parsing fewer
/// tokens than these again is cheaper.
constexpr unsigned LeastSharedTokens = 15000;
constexpr size_t LongestSource = size_t(1) << 24;

std::vector<LeadingInclude> leadingIncludes(StringRef Text) {
  LangOptions Language;
  Language.LineComment = true;
  Lexer Raw(SourceLocation(), Language, Text.begin(), Text.begin(), Text.end());
  std::vector<LeadingInclude> Result;
  Token Tok;
  Raw.LexFromRawLexer(Tok);
  while (Tok.is(tok::hash)) {
    Raw.LexFromRawLexer(Tok);
    if (Tok.isNot(tok::raw_identifier) || Tok.isAtStartOfLine() ||
        Tok.getRawIdentifier() != "include")
      break;
    Raw.LexIncludeFilename(Tok);
    if (Tok.isNot(tok::header_name) || Tok.isAtStartOfLine())
      break;
    LeadingInclude Found{{Tok.getLiteralData(), Tok.getLength()},
                         Raw.getCurrentBufferOffset()};
    Raw.LexFromRawLexer(Tok);
    if (Tok.isNot(tok::eof) && !Tok.isAtStartOfLine())
      break;
    Result.push_back(std::move(Found));
  }
  return Result;
}

struct SharedStart::Listener final : PPCallbacks {
  explicit Listener(SharedStart &Owner) : Owner(Owner) {}
  void PragmaDirective(SourceLocation, PragmaIntroducerKind) override {
    // This also reads the text that _Pragma makes.
    auto *Current = static_cast<Lexer *>(
        Owner.Compiler->getPreprocessor().getCurrentLexer());
    Owner.HasPacking |=
        !Current || Current->getBuffer()
                        .substr(Current->getCurrentBufferOffset())
                        .split('\n')
                        .first.contains("pack");
  }
  SharedStart &Owner;
};

struct SharedStart::Sentinel final : PragmaHandler {
  explicit Sentinel(SharedStart &Owner)
      : PragmaHandler(SentinelName), Owner(Owner) {}
  void HandlePragma(Preprocessor &PP, PragmaIntroducer, Token &) override {
    PP.DiscardUntilEndOfDirective();
    if (!Owner.Sources.empty() && !Owner.IsAlone && !Owner.HasPacking &&
        Owner.Main->offset() && !PP.getDiagnostics().hasErrorOccurred())
      Owner.branch();
  }
  SharedStart &Owner;
};

void SharedStart::takeInCopy(Group Part) {
  Sources = Part;
  IsForked = true;
  Pending.clear();
  Main->leakAtEnd();
}

void SharedStart::begin(CompilerInstance &Instance, UnitOptions &Options) {
  Options.WorkAhead = &WorkAhead;
  Compiler = &Instance;
  Main.emplace(Instance, LongestSource);
  writeSharedText();
  Instance.getPreprocessor().addPPCallbacks(std::make_unique<Listener>(*this));
  Instance.getPreprocessor().AddPragmaHandler(new Sentinel(*this));
}

static bool shareInclude(const Source &A, const Source &B, size_t Index) {
  return Index < A.Includes.size() && Index < B.Includes.size() &&
         A.Includes[Index].Name == B.Includes[Index].Name;
}

void SharedStart::writeSharedText() {
  std::string &Text = Texts.emplace_back();
  for (size_t Index = 0; Index != Depth; ++Index)
    Text += "#include" + Sources.front().Includes[Index].Name + "\n";
  SharedSize = Text.size();
  Text += attrlint::format("#pragma {0}\n", SentinelName);
  Main->replaceText(Text);
}

void SharedStart::branch() {
  bool IsWorthForking =
      Compiler->getPreprocessor().getTokenCount() >= LeastSharedTokens;
  // A copy grows the tables itself, if it must.
  if (IsWorthForking && !IsForked)
    reserveTypeTables(Compiler->getASTContext());
  if (IsWorthForking)
    WorkAhead();
  for (Group Rest = Sources;;) {
    size_t Count = 1;
    while (Count < Rest.size() &&
           shareInclude(Rest.front(), Rest[Count], Depth))
      ++Count;
    Sources = Rest.take_front(Count);
    Rest = Rest.drop_front(Count);
    if (Rest.empty())
      break;
    if (!IsWorthForking) {
      Pending.push_back(Sources);
    } else if (forkAndWait() == Fork::IsCopy) {
      takeInCopy(Sources);
      break;
    }
  }
  follow();
}

void SharedStart::follow() {
  if (Sources.size() > 1) {
    // Includes in quotes start from its folder.
    llvm::SmallString<256> Path(Sources.front().PathAsGiven);
    llvm::sys::path::remove_filename(Path);
    llvm::sys::path::append(Path, llvm::sys::path::filename(StandIn));
    Main->become(Compiler->getFileManager().getVirtualFileRef(Path, 0, 0));
    while (shareInclude(Sources.front(), Sources.back(), Depth))
      ++Depth;
    size_t Read = SharedSize;
    writeSharedText();
    return Main->resumeAt(Read, /*IsAtStartOfLine=*/true);
  }
  const Source &Own = Sources.front();
  OptionalFileEntryRef File =
      Compiler->getFileManager().getOptionalFileRef(Own.PathAsGiven);
  if (!File || Compiler->getPreprocessor().alreadyIncluded(*File))
    return;
  // It may have been saved since its includes were taken.
  auto Text = Compiler->getSourceManager().getMemoryBufferForFileOrNone(*File);
  if (!Text || !Main->fits(Own.Size) ||
      digestOf(Text->getBuffer()) != Own.Digest)
    return;
  IsAlone = true;
  OnAlone(Own);
  Main->become(*File);
  Main->resumeAt(Depth == 0 ? 0 : Own.Includes[Depth - 1].End);
}

} // namespace attrlint

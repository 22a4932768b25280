//===- Replay.cpp - Reading directives that were done ahead ---------------===//

#include "Replay.h"
#include "MainFile.h"
#include "attrlint/Core/Text.h"

using namespace clang;

namespace attrlint {

std::string Replay::rewrite(const Visit &Ahead) const {
  std::string Text = Ahead.File->Text.str();
  for (const Visit::Outcome &Each : Ahead.Done) {
    const PrologueLine &Line = *Each.Of;
    // The real definition takes the place of the early one, if that has lasted.
    if (Line.Kind == PrologueLine::Include ||
        (Line.Kind == PrologueLine::Define &&
         Parse.PP.getMacroInfo(Parse.PP.getIdentifierInfo(Line.Name)) ==
             Each.Defined))
      continue;
    std::string New;
    if (Line.Kind != PrologueLine::Define)
      New = format("{0} {1}", Line.Kind == PrologueLine::If ? "if" : "elif",
                   int(Each.Holds));
    New.resize(Line.Text.size(), ' ');
    Text.replace(Line.Text.begin() - Ahead.File->Text.begin(), New.size(), New);
  }
  return Text;
}

void Replay::holdBack(const FoundFile &Header) {
  OptionalFileEntryRef File = Parse.Included.lookup(Header.Identity).File;
  if (!File)
    return giveUpShortcut(Parse.PP);
  HeaderFileInfo &Info = Parse.PP.getHeaderSearchInfo().getFileInfo(*File);
  if (!Info.isPragmaOnce)
    HeldBack.push_back(*File);
  Info.isPragmaOnce = true;
}

void Replay::expect(ArrayRef<Visit> Visits) {
  while (!Visits.empty() && Visits.back().Done.empty())
    Visits = Visits.drop_back();
  const char *Entrance = nullptr;
  for (const Visit &Each : Visits) {
    // In a plain parse, its guard would have been defined by then.
    if (!Parse.isUntouched(*Each.File))
      return giveUpShortcut(Parse.PP);
    Expected.push_back({Each.File, Entrance, /*IsEntered=*/true});
    const std::string &Copy = Texts.emplace_back(rewrite(Each));
    auto InCopy = [&](const PrologueLine &Line) {
      return &Copy[Line.Text.begin() - Each.File->Text.begin()];
    };
    for (const Visit::Outcome &Line : Each.Done) {
      if (!Line.Included)
        continue;
      Expected.push_back(
          {Line.Included, InCopy(*Line.Of), /*IsEntered=*/false});
      holdBack(*Line.Included);
    }
    if (!Each.Rest.empty())
      Entrance = InCopy(Each.Rest.front());
  }
}

void Replay::beginSource(ArrayRef<Visit> Visits) {
  expect(Visits);
  if (Expected.empty())
    return;
  Expected.pop_front();
  readNextText();
}

void Replay::end() {
  if (!Expected.empty() || NextText != Texts.size())
    giveUpShortcut(Parse.PP);
}

void Replay::readNextText() { restartLexer(Parse.PP, Texts[NextText++]); }

const char *Replay::placeOf(const Token &Keyword) const {
  return static_cast<Lexer *>(Parse.PP.getCurrentFileLexer())
             ->getBuffer()
             .begin() +
         Parse.PP.getSourceManager().getFileOffset(Keyword.getLocation());
}

void Replay::InclusionDirective(SourceLocation, const Token &Keyword, StringRef,
                                bool, CharSourceRange,
                                OptionalFileEntryRef File, StringRef, StringRef,
                                const Module *, bool,
                                SrcMgr::CharacteristicKind Kind) {
  if (Expected.empty())
    return;
  Inclusion Next = Expected.front();
  Expected.pop_front();
  if (!File || File->getUniqueID() != Next.Header->Identity ||
      Kind != Next.Header->Kind ||
      (Next.Place && Next.Place != placeOf(Keyword)))
    return giveUpShortcut(Parse.PP);
  IsEntering = Next.IsEntered;
  if (Expected.empty())
    for (FileEntryRef Each : std::exchange(HeldBack, {}))
      Parse.PP.getHeaderSearchInfo().getFileInfo(Each).isPragmaOnce = false;
}

void Replay::FileSkipped(const FileEntryRef &, const Token &,
                         SrcMgr::CharacteristicKind) {
  if (std::exchange(IsEntering, false))
    giveUpShortcut(Parse.PP);
}

void Replay::LexedFileChanged(FileID, LexedFileChangeReason,
                              SrcMgr::CharacteristicKind, FileID,
                              SourceLocation) {
  if (std::exchange(IsEntering, false))
    readNextText();
}

} // namespace attrlint

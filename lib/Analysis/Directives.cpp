//===- Directives.cpp - What the preprocessor chose and skipped -----------===//

#include "attrlint/Analysis/Directives.h"
#include "attrlint/Core/Paths.h"
#include "attrlint/Core/Text.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace attrlint {

static SmallString<256> withoutDots(StringRef Path) {
  SmallString<256> Result(Path);
  llvm::sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  return Result;
}

bool isInstalledHeader(StringRef Name, const Preprocessor &PP) {
  if (!Name.contains("/usr/"))
    return false;
  SmallString<256> Path = withoutDots(Name);
  // Below other system folders may be the project itself.
  auto Holds = [&](const DirectoryLookup &Folder) {
    SmallString<256> Top = withoutDots(Folder.getName());
    return (Top.ends_with("/usr/include") ||
            Top.ends_with("/usr/local/include")) &&
           isWithin(Path, Top);
  };
  const HeaderSearch &Search = PP.getHeaderSearchInfo();
  return std::any_of(Search.system_dir_begin(), Search.system_dir_end(), Holds);
}

bool isInstalledHeader(FileID ID, const Preprocessor &PP) {
  const SourceManager &SM = PP.getSourceManager();
  OptionalFileEntryRef File = SM.getFileEntryRefForID(ID);
  return File && ID != SM.getMainFileID() &&
         isInstalledHeader(File->getName(), PP);
}

Directives::Directives(Preprocessor &PP) : PP(PP), SM(PP.getSourceManager()) {}

Directives *Directives::listenTo(Preprocessor &PP) {
  auto *Listener = new Directives(PP);
  PP.addPPCallbacks(std::unique_ptr<PPCallbacks>(Listener));
  return Listener;
}

void Directives::MacroDefined(const Token &Name,
                              const MacroDirective *Directive) {
  ArrayRef<Token> Tokens = Directive->getMacroInfo()->tokens();
  if (!Tokens.empty() &&
      Tokens.front().isOneOf(tok::kw___attribute, tok::l_square,
                             tok::kw__Noreturn))
    AttributeMacroNames.push_back(Name.getIdentifierInfo());
}

void Directives::Endif(SourceLocation Loc, SourceLocation IfLoc) {
  Conditionals.emplace_back(IfLoc, Loc);
  IsSorted = false;
}

void Directives::SourceRangeSkipped(SourceRange Range, SourceLocation) {
  Skipped.push_back(Range);
  IsSorted = false;
}

void Directives::InclusionDirective(SourceLocation HashLoc, const Token &,
                                    StringRef, bool, CharSourceRange,
                                    OptionalFileEntryRef File, StringRef,
                                    StringRef, const Module *, bool,
                                    SrcMgr::CharacteristicKind) {
  if (File)
    Inclusions[SM.getFileEntryForID(SM.getFileID(HashLoc))].push_back(
        {HashLoc, &File->getFileEntry()});
}

void Directives::LexedFileChanged(FileID ID, LexedFileChangeReason Reason,
                                  SrcMgr::CharacteristicKind, FileID,
                                  SourceLocation) {
  // The main file can become another during the parse.
  if (Reason == LexedFileChangeReason::EnterFile && ID != SM.getMainFileID())
    ++Readings[SM.getFileEntryForID(ID)];
}

void Directives::FileChanged(SourceLocation Loc, FileChangeReason,
                             SrcMgr::CharacteristicKind Kind, FileID) {
  bool IsInstalled = !SrcMgr::isSystem(Kind) && isInstalled(SM.getFileID(Loc));
  HasInstalled |= IsInstalled;
  IsInSystemHeader = SrcMgr::isSystem(Kind) || IsInstalled;
}

bool Directives::isInstalled(FileID ID) const {
  if (ID.isInvalid())
    return false;
  auto [Known, IsNew] = Installed.try_emplace(ID);
  if (IsNew)
    Known->second = isInstalledHeader(ID, PP);
  return Known->second;
}

bool Directives::isInSystemHeader(SourceLocation Loc) const {
  Loc = SM.getExpansionLoc(Loc);
  return SM.isInSystemHeader(Loc) ||
         ((HasInstalled || SM.isLoadedSourceLocation(Loc)) &&
          isInstalled(SM.getFileID(Loc)));
}

// The locations of one reading of a file are consecutive numbers, so ranges can
// be sorted and searched without asking the source manager.
void Directives::sortOnce() const {
  if (std::exchange(IsSorted, true))
    return;
  for (std::vector<SourceRange> *Ranges : {&Conditionals, &Skipped})
    llvm::sort(*Ranges, [](SourceRange A, SourceRange B) {
      return A.getBegin() < B.getBegin();
    });
}

static ArrayRef<SourceRange> startingIn(ArrayRef<SourceRange> Sorted,
                                        CharSourceRange Range) {
  auto FirstFrom = [&](SourceLocation Loc) {
    return llvm::partition_point(
        Sorted, [&](SourceRange R) { return R.getBegin() < Loc; });
  };
  const SourceRange *First = FirstFrom(Range.getBegin());
  return {First, std::max(First, FirstFrom(Range.getEnd()))};
}

ArrayRef<SourceRange> Directives::conditionalsIn(SourceRange Range) const {
  sortOnce();
  return startingIn(Conditionals, SM.getExpansionRange(Range));
}

ArrayRef<SourceRange> Directives::skipped() const {
  sortOnce();
  return Skipped;
}

ArrayRef<SourceRange> Directives::skippedIn(SourceRange Range) const {
  return startingIn(skipped(), SM.getExpansionRange(Range));
}

StringRef Directives::textOf(SourceRange Range) const {
  return Lexer::getSourceText(CharSourceRange::getCharRange(Range), SM,
                              PP.getLangOpts());
}

bool Directives::hasOtherDefinition(StringRef Name, SourceLocation Loc) const {
  Loc = SM.getExpansionLoc(Loc);
  auto [ID, Offset] = SM.getDecomposedLoc(Loc);
  StringRef Text = SM.getBufferData(ID);
  for (SourceRange Group : conditionalsIn({SM.getLocForStartOfFile(ID), Loc})) {
    if (Group.getEnd() < Loc)
      continue;
    if (mentions(
            Text.substr(SM.getFileOffset(Group.getBegin())).split('\n').first,
            Name))
      return true;
    // The group's own branches: not those of a group that lies beside Loc.
    ArrayRef<SourceRange> Inner =
        conditionalsIn({Group.getBegin().getLocWithOffset(1), Group.getEnd()});
    SourceLocation LineStart = SM.getComposedLoc(
        ID, startOfLine(Text, SM.getFileOffset(Group.getBegin())));
    for (SourceRange Branch : skippedIn({LineStart, Group.getEnd()}))
      if (mentions(textOf(Branch), Name) &&
          llvm::none_of(Inner, [&](SourceRange Other) {
            return Other.getBegin() < Branch.getEnd() &&
                   Branch.getBegin() < Other.getEnd();
          }))
        return true;
  }
  return false;
}

bool Directives::isAlwaysRead(SourceLocation Definition,
                              SourceLocation Use) const {
  auto [UseID, UseOffset] = SM.getDecomposedExpansionLoc(Use);
  const FileEntry *Target = SM.getFileEntryForID(SM.getFileID(Definition));
  const FileEntry *User = SM.getFileEntryForID(UseID);
  if (!Target || Target == User || UseID == SM.getMainFileID())
    return true;

  auto [Known, IsNew] = FirstInclusion.try_emplace({User, Target});
  if (!IsNew)
    return Known->second && *Known->second <= UseOffset;
  llvm::DenseSet<const FileEntry *> Seen{User};
  auto Reaches = [&](const FileEntry *Start) {
    SmallVector<const FileEntry *> Pending{Start};
    while (!Pending.empty()) {
      const FileEntry *File = Pending.pop_back_val();
      if (File == Target)
        return true;
      if (auto Found = Inclusions.find(File);
          Seen.insert(File).second && Found != Inclusions.end())
        for (const Inclusion &Next : Found->second)
          Pending.push_back(Next.File);
    }
    return false;
  };
  if (Reaches(nullptr))
    Known->second = 0;
  else if (auto Own = Inclusions.find(User); Own != Inclusions.end())
    for (const Inclusion &Next : Own->second)
      if (!Known->second && Reaches(Next.File))
        Known->second = SM.getFileOffset(Next.Loc);
  return Known->second && *Known->second <= UseOffset;
}

bool Directives::passesThroughMacro(
    SourceLocation Loc,
    llvm::function_ref<bool(StringRef, SourceLocation)> Test) const {
  for (; Loc.isMacroID(); Loc = SM.getImmediateMacroCallerLoc(Loc)) {
    // For an argument, this is where the body names the parameter.
    SourceLocation InBody = SM.isMacroArgExpansion(Loc)
                                ? SM.getImmediateExpansionRange(Loc).getBegin()
                                : Loc;
    SourceLocation NameLoc =
        SM.getSpellingLoc(SM.getImmediateExpansionRange(InBody).getBegin());
    StringRef Name(SM.getCharacterData(NameLoc),
                   Lexer::MeasureTokenLength(NameLoc, SM, PP.getLangOpts()));
    if (Test(Name, SM.getSpellingLoc(InBody)))
      return true;
  }
  return false;
}

unsigned Directives::timesRead(SourceLocation Loc) const {
  const FileEntry *File =
      SM.getFileEntryForID(SM.getFileID(SM.getExpansionLoc(Loc)));
  return Readings.lookup(File) +
         unsigned(File == SM.getFileEntryForID(SM.getMainFileID()));
}

} // namespace attrlint

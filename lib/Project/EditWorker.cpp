//===- EditWorker.cpp - A worker's service for one file of an editor ------===//
//
// Up to three processes wait, each a copy of the one before: one that has not
// begun to parse, one parked after the includes, and one parked shortly before
// the last edit. A copy of the last one listens. If the new text starts as its
// own did, it parses the rest. If not, both leave.
//
//===----------------------------------------------------------------------===//

#include "EditWorker.h"
#include "Fork.h"
#include "MainFile.h"
#include "Parser.h"
#include "TypeTables.h"
#include "UsedPages.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace attrlint {

/// How many bytes before an edit a process parks, and how far behind the edits
/// it may fall.
constexpr unsigned ParkingDistance = 400, GreatestLag = 4000;
/// How far past a token the lexer may have looked.
constexpr unsigned LookAhead = 4;

static const std::string &textOf(const Job &Edit) {
  return Edit.Unsaved.at(Edit.Sources.front().Path);
}

/// Whether a parse for Earlier can go on for Later, its text aside. A survey
/// needs no body that the checks did without.
static bool canServe(const Job &Earlier, const Job &Later, FileView &Files) {
  Setup Wanted = Later.How;
  if (llvm::all_of(Wanted.Checks,
                   [](unsigned Index) { return Index >= allChecks().size(); }))
    Wanted.Checks = Earlier.How.Checks;
  return Encoder().encode(Earlier.How) == Encoder().encode(Wanted) &&
         Files.isCurrent(Later.Unsaved, Later.Sources.front().Path);
}

namespace {

class Parking final : public Steering {
public:
  /// IsAsked is false if Edit has been answered.
  Parking(const Job &Edit, bool IsAsked, FileView &Files, const Channel &Client)
      : Original(Edit), Edits{Edit}, IsAsked(IsAsked), Files(Files),
        Client(Client) {}

  const Job &edit() const { return Edits.back(); }
  bool isAsked() const { return IsAsked; }
  /// The answer is sent.
  void finish() {
    if (Pages)
      Pages->note();
  }

  void begin(CompilerInstance &Compiler, UnitOptions &Options) override {
    Main.emplace(Compiler, (2 * textOf(edit()).size()) + (1 << 16));
    Main->replaceText(textOf(edit()));
    Main->leakAtEnd();
    Options.WorkAhead = &WorkAhead;
    Options.OnToken = [&](const Token &Tok,
                          std::vector<const Check *> &Checks) {
      if (Level < 2 && isGoodPlace(Tok, Compiler.getSourceManager())) {
        reserveTypeTables(Compiler.getASTContext());
        if (Level == 0)
          WorkAhead();
        park();
        Checks = checksOf(edit().How);
      }
    };
  }

private:
  bool isGoodPlace(const Token &Tok, const SourceManager &SM) {
    std::optional<unsigned> Offset = Main->offset();
    // After the name of a macro, the lexer has looked for a parenthesis.
    if (!Offset || Tok.isAnnotation() || Tok.is(tok::eof) ||
        (Tok.getIdentifierInfo() &&
         Tok.getIdentifierInfo()->hadMacroDefinition()))
      return false;
    if (Level == 1)
      return *Offset + ParkingDistance >= *edit().EditedAt &&
             *Offset + LookAhead < *edit().EditedAt;
    // A header that includes itself would have two texts.
    const FileEntry *Own = SM.getFileEntryForID(SM.getMainFileID());
    for (unsigned Index = 0; Index != SM.local_sloc_entry_size(); ++Index)
      if (const SrcMgr::SLocEntry &Each = SM.getLocalSLocEntry(Index);
          Each.isFile() && Each.getFile().getIncludeLoc().isValid() &&
          Each.getFile().getContentCache().OrigEntry == Own)
        Level = 2;
    return Level == 0;
  }

  /// In a copy: waits for an edit of the text from Offset on.
  void awaitEdit(unsigned Offset) {
    std::optional<Job> Next = Client.receive<Job>();
    if (!Next)
      resign();
    if (StringRef Text = textOf(*Next);
        !Text.starts_with(
            StringRef(textOf(edit())).take_front(Offset + LookAhead)) ||
        !Main->fits(Text.size()) ||
        (Level == 2 && *Next->EditedAt > Offset + GreatestLag) ||
        !canServe(Original, *Next, Files)) {
      Client.send(Answer{Answer::SendAgain});
      resign();
    }
    // Tokens that were read point into the present text, so that stays.
    Edits.push_back(std::move(*Next));
    IsAsked = true;
  }

  /// Returns in each copy that is to parse the rest of a text.
  void park() {
    ++Level;
    unsigned Offset = Main->offset().value_or(0);
    const UsedPages &Used = Pages.emplace();
    for (Fork Outcome = forkAndWait(); Outcome != Fork::IsCopy;
         Outcome = forkAndWait()) {
      // After a failure, the client starts afresh.
      if (Outcome != Fork::CopySucceeded)
        std::_Exit(Outcome == Fork::CopyFailed ? 1 : 0);
      IsAsked = false;
    }
    if (!IsAsked) {
      Used.touch();
      awaitEdit(Offset);
    }
    Main->replaceText(textOf(edit()));
    Main->resumeAt(Offset);
  }

  const Job &Original;
  std::deque<Job> Edits;
  bool IsAsked;
  FileView &Files;
  const Channel &Client;
  std::optional<MainFile> Main;
  std::optional<UsedPages> Pages;
  std::function<void()> WorkAhead;
  /// How many parked processes this one descends from.
  unsigned Level = 0;
};

} // namespace

/// Parks copies of this process, and returns when they have left.
static void serveFromCopies(const Job &Edit, bool IsAsked, FileParser &Parser,
                            Reading Manner, const Channel &Client) {
  if (Fork Outcome = forkAndWait(); Outcome != Fork::IsCopy) {
    // The client starts afresh.
    if (Outcome == Fork::CopyFailed)
      std::_Exit(1);
    return;
  }
  Parking Steer(Edit, IsAsked, Parser.files(), Client);
  StringRef Path = Edit.Sources.front().PathAsGiven;
  Attempt Done = Parser.attempt(Edit.How, Path, Manner, &Steer);
  if (Done.HasLateError && Manner.IsLazy)
    Done = FileParser(Steer.edit().Unsaved)
               .attempt(Steer.edit().How, Path, {Manner.IsAsClang, false});
  if (Steer.isAsked())
    Client.send(Answer{Answer::Analysed, 0, std::move(Done.Result)});
  Steer.finish();
  std::_Exit(0);
}

void serveEdits(Job First, const Channel &Client) {
  std::optional<Job> Edit = std::move(First), Earlier;
  std::optional<FileParser> Parser;
  Reading Manner;
  for (; Edit; Edit = Client.receive<Job>()) {
    if (Earlier && canServe(*Earlier, *Edit, Parser->files())) {
      serveFromCopies(*Edit, /*IsAsked=*/true, *Parser, Manner, Client);
      continue;
    }
    // This parse finds the inert bodies, which the copies then do without.
    Parser.emplace(Edit->Unsaved);
    Parser->expectRepeats(Edit->How);
    Attempt Done = Parser->parse(Edit->How, Edit->Sources.front().PathAsGiven);
    Manner = Done.Manner;
    Client.send(Answer{Answer::Analysed, 0, std::move(Done.Result)});
    // While a header is being edited, parking would be in vain.
    if (!std::exchange(Earlier, Edit))
      serveFromCopies(*Edit, /*IsAsked=*/false, *Parser, Manner, Client);
  }
}

} // namespace attrlint

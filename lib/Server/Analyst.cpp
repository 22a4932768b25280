//===- Analyst.cpp - What is analysed, and when ---------------------------===//

#include "Analyst.h"
#include "BorrowedCommands.h"

namespace attrlint {

using namespace std::chrono_literals;

/// How long the typing must pause before each kind of work.
constexpr auto UnitPause = 150ms, ProgramPause = 1000ms,
               HalfTypedPause = 5000ms;
constexpr auto DiskInterval = 2s;

Analyst::~Analyst() { Builds.retireBuilds(); }

Document *Analyst::find(StringRef UriPath) {
  auto Found = Open.find(UriPath);
  return Found == Open.end() ? nullptr : &Found->second;
}

UnsavedFiles Analyst::unsavedFiles() const {
  UnsavedFiles Result;
  for (const Document &Doc : llvm::make_second_range(Open))
    Result[Doc.Path] = Doc.Text->shared();
  return Result;
}

void Analyst::noteChange(StringRef Path) {
  ++Now;
  ProgramDue = Clock::now() + ProgramPause;
  DiskDue = Clock::now() + DiskInterval;
  for (Document &Doc : llvm::make_second_range(Open))
    if (Doc.FilesRead.contains(Path))
      Doc.Due = Clock::now() + UnitPause + 1ms;
}

static bool differsFromDisk(const Document &Doc) {
  TextRef Saved = TextVersion::read(Doc.Path);
  return !Saved || Saved->digest() != Doc.Text->digest();
}

void Analyst::addFolders(ArrayRef<std::string> Folders) {
  Builds.addFolders(Folders);
  reload();
}

void Analyst::open(const lsp::TextDocumentItem &Item) {
  lookAtDisk();
  Document &Doc = Open[Item.uri.file().str()];
  Doc = {Item.uri, resolvePath(Item.uri.file()), Item.languageId, Item.version,
         std::make_shared<TextVersion>(Item.text)};
  if (differsFromDisk(Doc))
    noteChange(Doc.Path);
  Doc.Due = ProgramDue = Clock::now();
}

void Analyst::change(Document &Doc, const ChangeParams &Params) {
  for (const auto &Change : Params.Edit.contentChanges)
    Doc.Text = std::make_shared<TextVersion>(applyChange(*Doc.Text, Change));
  Doc.Version = Params.Edit.textDocument.version;
  noteChange(Doc.Path);
  Doc.Due = Clock::now() + (Params.IsUrgent ? 0ms : UnitPause);
}

void Analyst::save(Document &Doc) {
  lookAtDisk();
  // This also catches up with what is not watched, such as a header that was
  // missing, or a response file.
  ++Now;
  for (Document &Other : llvm::make_second_range(Open))
    if (Other.Latest && Other.Latest->Failure)
      Other.Due = Clock::now() + UnitPause;
  Doc.Due = ProgramDue = Clock::now();
}

void Analyst::dropUnit(Document &Doc) {
  std::optional<Command> Unit = std::exchange(Doc.Unit, std::nullopt);
  if (Unit && llvm::none_of(Open, [&](const auto &Other) {
        return Other.second.Unit && Other.second.Unit->File == Unit->File;
      }))
    Doc.Owner->Edited->forget(Unit->File);
}

void Analyst::close(Document &Doc) {
  // A save must not count later as another program's change.
  lookAtDisk();
  if (differsFromDisk(Doc))
    noteChange(Doc.Path);
  dropUnit(Doc);
  Open.erase(Doc.Uri.file().str());
}

void Analyst::reload() {
  Builds.retireBuilds();
  ++Now;
  ProgramDue = Clock::now();
  for (Document &Doc : llvm::make_second_range(Open)) {
    dropUnit(Doc);
    Doc.Owner = nullptr;
    Doc.Baseline = Doc.NextBaseline = nullptr;
    Doc.Due = Clock::now();
  }
}

void Analyst::reloadIfChanged() {
  if (Builds.takeChange())
    reload();
}

void Analyst::lookAtDisk() {
  reloadIfChanged();
  // The editor's own save changes nothing.
  for (const std::string &Path : SourceStamps.takeChanged())
    if (llvm::none_of(llvm::make_second_range(Open), [&](const Document &Doc) {
          return Doc.Path == Path && !differsFromDisk(Doc);
        }))
      noteChange(Path);
  DiskDue = Clock::now() + DiskInterval;
}

/// With no checks if the settings enable none, which an editor need not hear.
static Expected<UnitOptions> planUnit(const Command &Unit,
                                      const Document &Doc) {
  SettingsProvider &Provider = *Doc.Owner->Provider;
  Expected<const Settings &> Config = Provider.forFile(Doc.Path);
  if (!Config)
    return Config.takeError();
  if (!enablesAnyCheck(*Config))
    return UnitOptions{&*Config};
  StringRef Main = Unit.File == EmptyMainFile ? Doc.Path : Unit.File;
  auto Plans = planUnits({Main, Doc.Path}, Provider);
  if (!Plans)
    return Plans.takeError();
  return std::move(Plans->front());
}

Error Analyst::analyze(Document &Doc, UnitResult &Result) {
  if (!Doc.Owner)
    if (Error Problem = Builds.buildFor(Doc.Path).moveInto(Doc.Owner))
      return Problem;

  UnsavedFiles Unsaved = unsavedFiles();
  ProjectAnalysis Analysis;
  auto Reads = [&](const Command &Unit) {
    Expected<UnitOptions> Plan = planUnit(Unit, Doc);
    Analysis = Plan ? Doc.Owner->Edited->analyze(Unit, *Plan, Unsaved)
                    : ProjectAnalysis{
                          .Failures = {{Doc.Path, toString(Plan.takeError())}}};
    return Unit.File == Doc.Path || Analysis.FilesRead.contains(Doc.Path);
  };
  llvm::sys::TimePoint<> Start = std::chrono::system_clock::now();
  if (!Doc.Unit || !Reads(*Doc.Unit))
    for (Command &Unit : commandsFor(
             Doc, Open,
             Options.CompileFlags.value_or(std::vector<std::string>()))) {
      dropUnit(Doc);
      if (Reads(Doc.Unit.emplace(std::move(Unit))))
        break;
    }

  Doc.FilesRead = std::move(Analysis.FilesRead);
  for (StringRef Path : Doc.FilesRead.keys())
    SourceStamps.watch(Path, Start);
  if (!Analysis.Failures.empty())
    Result.Failure = std::move(Analysis.Failures.front());
  return linkSafely(Analysis.Facts, Coverage::Partial, *Doc.Owner->Provider,
                    Unsaved)
      .moveInto(Result.Findings);
}

bool Analyst::analyzeDueDocument() {
  Document *First = nullptr;
  for (Document &Doc : llvm::make_second_range(Open))
    if (Doc.Due && (!First || *Doc.Due < *First->Due))
      First = &Doc;
  if (!First || *First->Due > Clock::now())
    return false;

  reloadIfChanged();
  Document &Doc = *First;
  UnitResult Result{Doc.Text};
  if (Error Problem = analyze(Doc, Result))
    Result.Failure = {Doc.Path, toString(std::move(Problem))};
  Doc.Latest = std::make_shared<UnitResult>(std::move(Result));
  Doc.Due.reset();
  Doc.Layouts.reset();
  if (isSettled(Doc))
    Doc.Baseline = Doc.Latest;
  if (Running && Running->At == Now)
    Doc.NextBaseline = Doc.Latest;
  // Errors hide findings, which would only come back a moment later.
  if (Doc.isHalfTyped() && ProgramDue > Clock::now())
    ProgramDue = Clock::now() + HalfTypedPause;
  OnAnalysed(Doc);
  return true;
}

const FileLayouts &Analyst::layoutsOf(Document &Doc) {
  if (Doc.Layouts)
    return *Doc.Layouts;
  Doc.Layouts.emplace();
  if (!Doc.Unit)
    return *Doc.Layouts;
  // The diagnostics tell of any problem.
  if (auto Plan = llvm::expectedToOptional(planUnit(*Doc.Unit, Doc))) {
    Plan->Checks = {&mentionSurvey(/*WithHeaders=*/Doc.Unit->File != Doc.Path)};
    Doc.Layouts = layoutsIn(
        Doc.Owner->Edited->analyze(*Doc.Unit, *Plan, unsavedFiles()).Facts,
        {Doc.Path, Doc.Text->digest()});
  }
  return *Doc.Layouts;
}

bool Analyst::isSettled(const Document &Doc) const {
  return !Doc.Owner || !Doc.Owner->hasDatabase() ||
         (Doc.Owner->Whole && Doc.Owner->Whole->At == Now);
}

void Analyst::startBackground() {
  auto Docs = llvm::make_second_range(Open);
  auto Waiting =
      llvm::find_if(Docs, [&](const Document &Doc) { return !isSettled(Doc); });
  if (Waiting == Docs.end())
    return;
  std::shared_ptr<Build> Subject = (*Waiting).Owner;
  // The cache keeps nothing that rests on unsaved text, so pass little.
  UnsavedFiles Unsaved;
  for (Document &Doc : Docs) {
    Doc.NextBaseline = Doc.Latest;
    if (differsFromDisk(Doc))
      Unsaved[Doc.Path] = Doc.Text->shared();
  }
  if (!Subject->Whole)
    for (const Command &Entry : Subject->Project.Commands)
      Builds.watchSettingsOf(Entry.File);
  RunningSince = std::chrono::system_clock::now();
  Running.emplace(Subject, std::move(Unsaved), Now,
                  ShowsProgress ? &Link : nullptr,
                  [this](ProgramResult Result) {
                    Inbox.post([this, Result = std::move(Result)]() mutable {
                      finishBackground(std::move(Result));
                    });
                  });
}

void Analyst::finishBackground(ProgramResult Result) {
  if (Build &Subject = *Running->Subject; !Subject.IsRetired) {
    ProgramResult Before = std::move(Subject.Whole).value_or(ProgramResult());
    if (!Result.Problem.empty() && Result.Problem != Before.Problem)
      Link.showError("cannot check the whole program: " + Result.Problem);
    for (const FileFailure &Failure : Result.Failures)
      if (!llvm::binary_search(Before.Failures, Failure))
        Link.log(format("cannot fully analyse '{0}': {1}", Failure.File,
                        Failure.Reason));
    for (StringRef Path : Result.FilesRead.keys())
      SourceStamps.watch(Path, RunningSince);
    Subject.Whole = std::move(Result);
    for (Document &Doc : llvm::make_second_range(Open))
      if (Doc.Owner.get() == &Subject)
        Doc.Baseline = Doc.NextBaseline;
    OnLinked();
  }
  Running.reset();
}

Clock::time_point Analyst::tend() {
  if (DiskDue <= Clock::now())
    lookAtDisk();
  std::optional<Clock::time_point> NextUnit;
  for (const Document &Doc : llvm::make_second_range(Open))
    if (Doc.Due)
      NextUnit = std::min(*Doc.Due, NextUnit.value_or(*Doc.Due));
  if (NextUnit)
    return *NextUnit;
  if (Running)
    return DiskDue;
  if (ProgramDue > Clock::now())
    return std::min(ProgramDue, DiskDue);
  startBackground();
  return DiskDue;
}

} // namespace attrlint

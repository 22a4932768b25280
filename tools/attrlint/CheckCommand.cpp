//===- CheckCommand.cpp - attrlint [PATH...] ------------------------------===//

#include "Commands.h"
#include "Console.h"
#include "Outcome.h"
#include "OwnFiles.h"
#include "attrlint/Analysis/Assembly.h"
#include "attrlint/Core/Files.h"
#include "attrlint/Core/Paths.h"
#include "attrlint/Core/Requirements.h"
#include "attrlint/Core/Text.h"
#include "attrlint/Engine/Engine.h"
#include "attrlint/Engine/UnusedSuppressions.h"
#include "attrlint/Output/Baseline.h"
#include "attrlint/Output/Fixes.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace attrlint {

/// A fix moves lines, may cure an error, and may have kept an overlapping one
/// waiting. So fixing goes in rounds, each with an analysis of its own.
constexpr unsigned MostRounds = 10;

/// The paths whose findings are reported. None means all.
static Expected<std::vector<std::string>> selectedPaths(const Options &Given) {
  std::vector<std::string> Paths;
  if (Given.CompileFlags)
    return Paths;
  for (const std::string &Operand : Given.Operands) {
    if (!llvm::sys::fs::exists(Operand))
      return failure("no such file or folder: '{0}'", Operand);
    Paths.push_back(resolvePath(Operand));
  }
  return Paths;
}

/// `-` stands for standard output.
static Error printTo(StringRef Path,
                     llvm::function_ref<void(llvm::raw_ostream &)> Print) {
  std::string Content;
  llvm::raw_string_ostream OS(Content);
  Print(OS);
  if (Path == "-")
    llvm::outs() << Content;
  else if (Error Problem = writeFile(Path, Content))
    return cannotWrite(Path, std::move(Problem));
  return Error::success();
}

/// Those that a rename would part from their other names.
static std::vector<StringRef> hardLinkedFiles(const FixPlan &Plan) {
  std::vector<StringRef> Paths;
  for (const auto &[Path, Edits] : Plan.Edits)
    if (llvm::sys::fs::file_status Status;
        !llvm::sys::fs::status(Path, Status) && Status.getLinkCount() > 1)
      Paths.emplace_back(Path);
  return Paths;
}

namespace {

class Checker {
public:
  Checker(const Options &Given, Session Opened,
          std::vector<std::string> Selected, std::vector<Fingerprint> Baseline)
      : Given(Given), Run(std::move(Opened)), Own(Run.Project, Given),
        Selected(std::move(Selected)), Baseline(std::move(Baseline)) {}

  Expected<ExitStatus> run();

private:
  Expected<Outcome> analyze() const;
  Expected<std::vector<Finding>> link(const ProjectAnalysis &Analysis) const;
  Expected<std::string> fix(Outcome &Current) const;
  Error exportFixes(const Outcome &First);
  Error writeBaseline(const Outcome &Result) const;

  const Options &Given;
  Session Run;
  OwnFiles Own;
  std::vector<std::string> Selected;
  std::vector<Fingerprint> Baseline;
};

} // namespace

Expected<std::vector<Finding>>
Checker::link(const ProjectAnalysis &Analysis) const {
  bool IsWhole = Analysis.Failures.empty() && !Given.CompileFlags;
  SuppressedPlaces Suppressed;
  auto Findings = attrlint::link(
      Analysis.Facts, IsWhole ? Coverage::Whole : Coverage::Partial,
      *Run.Provider, Run.Running.Unsaved, &Suppressed);
  // A file that failed may hold the finding that a comment is there for.
  if (!Findings || !Given.ReportsUnusedSuppressions ||
      !Analysis.Failures.empty())
    return Findings;
  Sources Files = Run.sources();
  for (StringRef Path : Analysis.FilesRead.keys())
    if (Own.contains(Path) && !Run.Running.Unsaved.contains(Path))
      if (Error Problem = findUnusedSuppressions(
              Path, Suppressed, *Run.Provider, Files, *Findings))
        return Problem;
  llvm::sort(*Findings);
  return Findings;
}

Expected<Outcome> Checker::analyze() const {
  Expected<ProjectAnalysis> Analysis = Run.analyze();
  if (!Analysis)
    return Analysis.takeError();
  Expected<size_t> Recovered =
      recover(Analysis->FilesRead, Given.AppliesFixes, Run.sources());
  if (!Recovered)
    return Recovered.takeError();
  if (*Recovered != 0) {
    printNote("finished an interrupted --fix in " +
              counted(*Recovered, "file"));
    return analyze();
  }
  Outcome Result{.Failures = Run.unexcused(Analysis->Failures)};
  Result.ExcusedFailures = Analysis->Failures.size() - Result.Failures.size();
  for (const AssemblyCode &Code : Analysis->Facts.all<AssemblyCode>())
    if (!Code.IsUnderstood && Code.File)
      Result.UnreadAssembly.insert(Code.File->Path);
  // Silence about a file that nothing reads would pass as clean.
  for (const std::string &Path : Selected)
    if (Result.Failures.empty() &&
        llvm::none_of(Analysis->FilesRead.keys(),
                      [&](StringRef File) { return isWithin(File, Path); }))
      return failure(
          "nothing in the compilation database reads '{0}'; to check "
          "a file alone, run: attrlint FILE -- FLAGS",
          Path);
  if (Error Problem = link(*Analysis).moveInto(Result.Findings))
    return Problem;
  protectFiles(
      Result.Findings, [&](StringRef Path) { return !Own.contains(Path); },
      Given.CompileFlags
          ? "outside the project; to allow that, run in a folder that holds it"
          : "outside the project; to allow that, name it as a PATH too");

  auto IsSelected = [&](const Finding &Found) {
    return Selected.empty() || llvm::any_of(Selected, [&](StringRef Path) {
             return isWithin(Found.At.File->Path, Path);
           });
  };
  if (!Baseline.empty()) {
    size_t Before = llvm::count_if(Result.Findings, IsSelected);
    Sources Files = Run.sources();
    if (Error Problem = applyBaseline(Baseline, Result.Findings, Files))
      return Problem;
    Result.Baselined = Before - llvm::count_if(Result.Findings, IsSelected);
  }
  llvm::erase_if(Result.Findings, std::not_fn(IsSelected));
  return Result;
}

/// Fixes until Current has nothing left to fix, and returns what the summary
/// says about that.
Expected<std::string> Checker::fix(Outcome &Current) const {
  size_t Fixed = 0;
  std::set<std::string> Changed;
  for (unsigned Round = 0; Round < MostRounds; ++Round) {
    FixPlan Plan = planFixes(std::move(Current.Findings), Given.boldestFix());
    Sources Files = Run.sources();
    std::vector<StringRef> Parted = hardLinkedFiles(Plan);
    if (Error Problem = commit(Plan, Files))
      return Round == 0 ? std::move(Problem)
                        : failure("fixed {0}, but in the next round: {1}",
                                  counted(Fixed, "finding"),
                                  toString(std::move(Problem)));
    for (StringRef Path : Parted)
      printNote(format("'{0}' is now a file of its own; its other hard links "
                       "keep the old text",
                       Files.displayPath(Path)));
    Fixed += Plan.Fixed.size();
    for (const auto &[Path, Edits] : Plan.Edits)
      Changed.insert(Path);
    Current.Findings = std::move(Plan.Remaining);
    if (Plan.Fixed.empty())
      break;
    if (Error Problem = analyze().moveInto(Current))
      return Problem;
  }
  return format(", fixed {0} in {1}", counted(Fixed, "finding"),
                counted(Changed.size(), "file"));
}

/// Goes through the rounds of fix() in memory, to reach the same text.
Error Checker::exportFixes(const Outcome &First) {
  FixPlan All = planFixes(First.Findings, Given.boldestFix()), Last = All;
  UnsavedFiles &Texts = Run.Running.Unsaved;
  for (unsigned Round = 1; Round < MostRounds && !Last.Fixed.empty(); ++Round) {
    Sources Files = Run.sources();
    for (const auto &[Path, Edits] : Last.Edits) {
      Expected<StringRef> Old = textBefore(Edits, Files);
      if (!Old)
        return Old.takeError();
      Texts[Path] = Shared(applyEdits(*Old, llvm::to_vector(Edits)));
    }
    Expected<Outcome> Next = analyze();
    if (!Next)
      return Next.takeError();
    Last = planFixes(std::move(Next->Findings), Given.boldestFix());
    compose(All, Last);
  }
  Texts.clear();
  return printTo(Given.ExportedFixes,
                 [&](llvm::raw_ostream &OS) { printReplacements(All, OS); });
}

Error Checker::writeBaseline(const Outcome &Result) const {
  printFailures(Result.Failures);
  if (!Result.Failures.empty())
    return failure("no baseline was written, since {0} could not be analysed; "
                   "mend the cause, or exclude the path in .attrlint.yaml",
                   counted(Result.Failures.size(), "file"));
  // Beside one of these, a baseline is known to move with the checkout.
  std::string Folder =
      llvm::sys::path::parent_path(resolvePath(Given.NewBaseline)).str();
  bool IsAtTop = (llvm::sys::fs::exists(Folder + "/.git") ||
                  llvm::sys::fs::exists(Folder + "/.attrlint.yaml")) &&
                 llvm::all_of(Result.Findings, [&](const Finding &Found) {
                   return isWithin(Found.At.File->Path, Folder);
                 });
  Sources Files = Run.sources();
  auto Entries = takeFingerprints(Result.Findings, Files,
                                  IsAtTop ? std::vector{Folder} : Run.roots());
  if (!Entries)
    return Entries.takeError();
  if (Error Problem = printTo(Given.NewBaseline, [&](llvm::raw_ostream &OS) {
        printBaseline(*Entries, OS);
      }))
    return Problem;
  printSummary(Result, Run, Given,
               attrlint::format(", wrote '{0}'", Given.NewBaseline));
  return Error::success();
}

Expected<ExitStatus> Checker::run() {
  Expected<Outcome> Result = analyze();
  if (!Result)
    return Result.takeError();
  Expected<std::string> Fixing = Given.AppliesFixes ? fix(*Result) : "";
  if (!Fixing)
    return Fixing.takeError();
  if (!Given.ExportedFixes.empty())
    if (Error Problem = exportFixes(*Result))
      return Problem;
  if (!Given.NewBaseline.empty()) {
    if (Error Problem = writeBaseline(*Result))
      return Problem;
    return ExitStatus::Clean;
  }

  if (Error Problem = printFindings(*Result, Run, Given))
    return Problem;
  printSummary(*Result, Run, Given, *Fixing);
  if (!Result->Failures.empty())
    return ExitStatus::Trouble;
  return Result->Findings.empty() || Given.ExitsZero ? ExitStatus::Clean
                                                     : ExitStatus::Findings;
}

Expected<ExitStatus> runCheck(const Options &Given) {
  Expected<Session> Run = Session::open(Given, Given.Operands);
  if (!Run)
    return Run.takeError();
  Expected<std::vector<std::string>> Selected = selectedPaths(Given);
  if (!Selected)
    return Selected.takeError();
  std::vector<Fingerprint> Baseline;
  if (!Given.Baseline.empty())
    if (Error Problem = readBaseline(Given.Baseline).moveInto(Baseline))
      return Problem;
  return Checker(Given, std::move(*Run), std::move(*Selected),
                 std::move(Baseline))
      .run();
}

} // namespace attrlint

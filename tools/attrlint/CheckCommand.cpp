//===- CheckCommand.cpp - attrlint [PATH...] ------------------------------===//

#include "Commands.h"
#include "Console.h"
#include "Session.h"
#include "attrlint/Core/Text.h"
#include "attrlint/Engine/Engine.h"
#include "attrlint/Output/Fixes.h"
#include "attrlint/Output/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace attrlint {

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

static std::string describeFixable(ArrayRef<Finding> Findings) {
  size_t Safe = planFixes(Findings.vec(), FixLevel::Safe).Fixed.size();
  size_t All = planFixes(Findings.vec(), FixLevel::Unsafe).Fixed.size();
  std::string Text;
  if (Safe != 0)
    Text += format("; {0} fixable with --fix", Safe);
  if (All > Safe)
    Text += format("; {0} {1} with --fix --unsafe-fixes", All - Safe,
                   Safe != 0 ? "more" : "fixable");
  return Text;
}

static void printSummary(size_t Files, size_t Failed,
                         ArrayRef<Finding> Findings, StringRef Fixing) {
  size_t Defects = llvm::count_if(
      Findings, [](const Finding &F) { return F.Kind == Severity::Defect; });
  std::string Text = "checked " + counted(Files - Failed, "file");
  if (Failed != 0)
    Text += format(", {0} could not be analysed", Failed);
  Text += Fixing;
  if (Findings.empty())
    Text += ": no findings";
  else
    Text +=
        format(": {0} ({1}, {2} advice){3}",
               counted(Findings.size(), "finding"), counted(Defects, "defect"),
               Findings.size() - Defects, describeFixable(Findings));
  llvm::errs() << "attrlint: " << Text << '\n';
}

namespace {

struct Outcome {
  std::vector<Finding> Findings;
  std::vector<FileFailure> Failures;
};

} // namespace

static Expected<Outcome> analyze(const Session &Run, const Options &Given) {
  auto Selected = selectedPaths(Given);
  if (!Selected)
    return Selected.takeError();
  Expected<ProjectAnalysis> Analysis = Run.analyze();
  if (!Analysis)
    return Analysis.takeError();
  // Silence about a file that nothing reads would pass as clean.
  for (const std::string &Path : *Selected)
    if (Analysis->Failures.empty() &&
        llvm::none_of(Analysis->FilesRead.keys(),
                      [&](StringRef File) { return isWithin(File, Path); }))
      return failure(
          "nothing in the compilation database reads '{0}'; to check "
          "a file alone, run: attrlint FILE -- FLAGS",
          Path);
  bool IsWhole = Analysis->Failures.empty() && !Given.CompileFlags;
  auto Findings =
      link(Analysis->Facts, IsWhole ? Coverage::Whole : Coverage::Partial,
           *Run.Provider);
  if (!Findings)
    return Findings.takeError();
  if (!Selected->empty())
    llvm::erase_if(*Findings, [&](const Finding &Found) {
      return llvm::none_of(*Selected, [&](StringRef Path) {
        return isWithin(Found.At.File->Path, Path);
      });
    });
  return Outcome{std::move(*Findings), std::move(Analysis->Failures)};
}

static FixLevel boldestLevel(const Options &Given) {
  return Given.AllowsUnsafeFixes ? FixLevel::Unsafe : FixLevel::Safe;
}

/// Fixes until Current has nothing left to fix, and returns what the summary
/// says about that. Each round analyses afresh, since a fix moves lines, may
/// cure an error, and may have kept an overlapping one waiting.
static Expected<std::string> fix(const Session &Run, const Options &Given,
                                 Outcome &Current) {
  constexpr unsigned MostRounds = 10;
  size_t Fixed = 0;
  std::set<std::string> Changed;
  for (unsigned Round = 0; Round < MostRounds; ++Round) {
    FixPlan Plan = planFixes(std::move(Current.Findings), boldestLevel(Given));
    Sources Files(resolvePath("."));
    if (Error Problem = commit(Plan, Files))
      return Round == 0 ? std::move(Problem)
                        : failure("after fixing {0}: {1} further",
                                  counted(Fixed, "finding"),
                                  toString(std::move(Problem)));
    Fixed += Plan.Fixed.size();
    for (const auto &[Path, Edits] : Plan.Edits)
      Changed.insert(Path);
    Current.Findings = std::move(Plan.Remaining);
    if (Plan.Fixed.empty())
      break;
    if (Error Problem = analyze(Run, Given).moveInto(Current))
      return Problem;
  }
  return format(", fixed {0} in {1}", counted(Fixed, "finding"),
                counted(Changed.size(), "file"));
}

static Error print(ArrayRef<Finding> Findings, const Options &Given) {
  Sources Files(resolvePath("."));
  if (Given.PrintsDiff)
    return printDiff(planFixes(Findings.vec(), boldestLevel(Given)), Files,
                     llvm::outs());
  if (Given.Format == OutputFormat::Json)
    printJson(Findings, llvm::outs());
  else
    printText(Findings, Files, llvm::outs());
  return Error::success();
}

Expected<ExitStatus> runCheck(const Options &Given) {
  Expected<Session> Run = Session::open(Given, Given.Operands);
  if (!Run)
    return Run.takeError();
  Expected<Outcome> Result = analyze(*Run, Given);
  if (!Result)
    return Result.takeError();
  Expected<std::string> Fixing =
      Given.AppliesFixes ? fix(*Run, Given, *Result) : "";
  if (!Fixing)
    return Fixing.takeError();
  if (Error Problem = print(Result->Findings, Given))
    return Problem;

  llvm::outs().flush();
  printFailures(Result->Failures);
  printSummary(Run->Project.Commands.size(), Result->Failures.size(),
               Result->Findings, *Fixing);
  if (!Result->Failures.empty())
    return ExitStatus::Trouble;
  return Result->Findings.empty() || Given.ExitsZero ? ExitStatus::Clean
                                                     : ExitStatus::Findings;
}

} // namespace attrlint

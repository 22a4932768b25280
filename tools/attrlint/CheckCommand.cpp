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
static Expected<std::vector<std::string>>
selectedPaths(const Options &Given, const Database &Project) {
  std::vector<std::string> Paths;
  if (Given.CompileFlags)
    return Paths;
  for (const std::string &Operand : Given.Operands) {
    if (!llvm::sys::fs::exists(Operand))
      return failure("no such file or folder: '{0}'", Operand);
    std::string Path = resolvePath(Operand);
    // Silence about a file that nothing compiles would pass as clean.
    bool IsSource = llvm::any_of(
        ArrayRef<StringRef>{".c", ".cc", ".cpp", ".cxx"},
        [&](StringRef Suffix) { return StringRef(Path).ends_with(Suffix); });
    if (IsSource && llvm::none_of(Project.Commands, [&](const Command &Entry) {
          return Entry.File == Path;
        }))
      return failure("'{0}' is not in the compilation database; to check it "
                     "alone, run: attrlint FILE -- FLAGS",
                     Operand);
    Paths.push_back(std::move(Path));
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

/// Prints the findings, fixing them first if asked. Leaves in Findings those
/// that are still in the code, and returns what the summary says about fixes.
static Expected<std::string> deliver(const Options &Given,
                                     std::vector<Finding> &Findings) {
  Sources Files(resolvePath("."));
  FixLevel Boldest =
      Given.AllowsUnsafeFixes ? FixLevel::Unsafe : FixLevel::Safe;
  if (Given.PrintsDiff) {
    if (Error Problem =
            printDiff(planFixes(Findings, Boldest), Files, llvm::outs()))
      return Problem;
    return "";
  }

  std::string Fixing;
  if (Given.AppliesFixes) {
    FixPlan Plan = planFixes(std::move(Findings), Boldest);
    if (Error Problem = commit(Plan, Files))
      return Problem;
    Findings = std::move(Plan.Remaining);
    Fixing = format(", fixed {0} in {1}", counted(Plan.Fixed.size(), "finding"),
                    counted(Plan.Edits.size(), "file"));
    if (Plan.Postponed != 0)
      Fixing += format(" ({0} overlapped others: run again)", Plan.Postponed);
  }
  if (Given.Format == OutputFormat::Json)
    printJson(Findings, llvm::outs());
  else
    printText(Findings, Files, llvm::outs());
  return Fixing;
}

Expected<ExitStatus> runCheck(const Options &Given) {
  Expected<Session> Run = Session::open(Given, Given.Operands);
  if (!Run)
    return Run.takeError();
  auto Selected = selectedPaths(Given, Run->Project);
  if (!Selected)
    return Selected.takeError();

  Expected<ProjectAnalysis> Analysis = Run->analyze();
  if (!Analysis)
    return Analysis.takeError();
  bool IsWhole = Analysis->Failures.empty() && !Given.CompileFlags;
  auto Findings =
      link(Analysis->Facts, IsWhole ? Coverage::Whole : Coverage::Partial,
           *Run->Provider);
  if (!Findings)
    return Findings.takeError();
  if (!Selected->empty())
    llvm::erase_if(*Findings, [&](const Finding &Found) {
      return llvm::none_of(*Selected, [&](StringRef Path) {
        return isWithin(Found.At.File->Path, Path);
      });
    });

  Expected<std::string> Fixing = deliver(Given, *Findings);
  llvm::outs().flush();
  printFailures(Analysis->Failures);
  if (!Fixing)
    return Fixing.takeError();
  printSummary(Run->Project.Commands.size(), Analysis->Failures.size(),
               *Findings, *Fixing);
  if (!Analysis->Failures.empty())
    return ExitStatus::Trouble;
  return Findings->empty() || Given.ExitsZero ? ExitStatus::Clean
                                              : ExitStatus::Findings;
}

} // namespace attrlint

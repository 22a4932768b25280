//===- Outcome.cpp - Printing findings and their summary ------------------===//

#include "Outcome.h"
#include "Commands.h"
#include "Console.h"
#include "attrlint/Core/Text.h"
#include "attrlint/Engine/UnusedSuppressions.h"
#include "attrlint/Output/Fixes.h"
#include "attrlint/Output/Report.h"
#include "llvm/Support/Process.h"

namespace attrlint {

static std::vector<std::string> describeFailures(const Outcome &Result) {
  std::vector<std::string> Problems;
  for (const FileFailure &Failure : Result.Failures) {
    Problems.push_back(attrlint::format("cannot analyse '{0}': {1}",
                                        Failure.File, Failure.Reason));
    for (const std::string &Detail : Failure.Details)
      Problems.back() += '\n' + Detail;
  }
  return Problems;
}

static Error printAsSarif(const Outcome &Result, const Session &Run,
                          Sources &Files) {
  auto Fingerprints = takeFingerprints(Result.Findings, Files, Run.roots());
  if (!Fingerprints)
    return Fingerprints.takeError();
  std::vector<Rule> Rules;
  for (const Check *C : allChecks())
    Rules.push_back({C->Name, C->Headline, pageOf(C->Name)});
  Rules.push_back({UnusedSuppression.Name, UnusedSuppression.Headline,
                   UnusedSuppression.Headline});
  printSarif({ATTRLINT_VERSION, Rules, Result.Findings, *Fingerprints,
              describeFailures(Result)},
             Files, llvm::outs());
  return Error::success();
}

Error printFindings(const Outcome &Result, const Session &Run,
                    const Options &Given) {
  Sources Files = Run.sources();
  if (Given.PrintsDiff)
    return printDiff(planFixes(Result.Findings, Given.boldestFix()), Files,
                     llvm::outs());
  // GitHub takes paths from the top of the checkout, wherever a step runs.
  Sources Checkout(resolvePath(
      llvm::sys::Process::GetEnv("GITHUB_WORKSPACE").value_or(".")));
  if (Given.Format == OutputFormat::Sarif)
    return printAsSarif(Result, Run, Checkout);
  if (Given.Format == OutputFormat::GitHub)
    printAnnotations(Result.Findings, describeFailures(Result), Checkout,
                     llvm::outs());
  else if (Given.Format == OutputFormat::Json)
    printJson(Result.Findings, llvm::outs());
  else
    printText(Result.Findings, Files, llvm::outs());
  return Error::success();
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

static std::string describeFindings(const Outcome &Result, bool AreNew) {
  ArrayRef<Finding> Findings = Result.Findings;
  StringRef Noun = AreNew ? "new finding" : "finding";
  size_t Defects = llvm::count_if(
      Findings, [](const Finding &F) { return F.Kind == Severity::Defect; });
  std::string Text =
      Findings.empty()
          ? format("no {0}s", Noun)
          : format("{0} ({1}, {2} advice){3}", counted(Findings.size(), Noun),
                   counted(Defects, "defect"), Findings.size() - Defects,
                   describeFixable(Findings));
  if (AreNew)
    Text += format("; {0} in the baseline", Result.Baselined);
  return Text;
}

void printSummary(const Outcome &Result, const Session &Run,
                  const Options &Given, StringRef Fixing) {
  llvm::outs().flush();
  printFailures(Result.Failures);
  if (size_t Count = Result.UnreadAssembly.size())
    llvm::errs() << format(
        "attrlint: cannot read the symbols of '{0}'{1}, so none is called "
        "unused or undefined\n",
        *Result.UnreadAssembly.begin(),
        Count == 1 ? "" : " and " + counted(Count - 1, "other file"));
  if (Given.PrintsStatistics)
    printStatistics(Result.Findings, llvm::errs());

  size_t Failed = Result.Failures.size(), Excused = Result.ExcusedFailures;
  size_t Checked = Run.Project.Commands.size() - Failed - Excused;
  std::string Text = "checked " + counted(Checked, "file");
  if (Failed != 0)
    Text += format(", {0} could not be analysed", Failed);
  if (Excused != 0)
    Text += format(", {0} could not be analysed",
                   counted(Excused, "excluded file"));
  Text += Fixing;
  // "No findings" would sound like a clean run.
  if (Checked != 0 || !Result.Findings.empty())
    Text += ": " + describeFindings(Result, !Given.Baseline.empty());
  llvm::errs() << "attrlint: " << Text << '\n';
}

} // namespace attrlint

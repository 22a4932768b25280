//===- LayoutCommand.cpp - attrlint layout [TYPE...] ----------------------===//

#include "Commands.h"
#include "Console.h"
#include "Session.h"
#include "attrlint/Checks/LayoutSurvey.h"
#include "attrlint/Core/Text.h"
#include "attrlint/Output/Layouts.h"
#include "llvm/ADT/SetVector.h"

namespace attrlint {

static bool isKeyword(StringRef Word) {
  return Word == "struct" || Word == "union" || Word == "class";
}

static StringRef withoutKeyword(StringRef Name) {
  auto [First, Rest] = Name.split(' ');
  return isKeyword(First) && !Rest.empty() ? Rest : Name;
}

/// Whether Wanted is Name, or Name without its scopes or template arguments.
static bool abbreviates(StringRef Wanted, StringRef Name) {
  Wanted = withoutKeyword(Wanted);
  Name = withoutKeyword(Name);
  if (Name.ends_with(">") && !Wanted.contains('<'))
    Name = Name.split('<').first;
  return Name.consume_back(Wanted) && (Name.empty() || Name.ends_with("::"));
}

static SmallVector<StringRef> namesOf(const RecordReport &Report) {
  SmallVector<StringRef> Names{Report.Layout.Name};
  llvm::append_range(Names, Report.Aliases);
  return Names;
}

static Error unknownType(StringRef Wanted, ArrayRef<RecordReport> All) {
  std::vector<StringRef> Names;
  for (const RecordReport &Report : All)
    for (StringRef Name : namesOf(Report))
      Names.push_back(withoutKeyword(Name));
  return failure("no struct, union or class named '{0}' is defined{1}", Wanted,
                 didYouMean(withoutKeyword(Wanted), Names));
}

static Expected<std::vector<RecordReport>>
selectRecords(ArrayRef<RecordReport> All, ArrayRef<std::string> Types) {
  llvm::SetVector<const RecordReport *> Chosen;
  for (StringRef Wanted : Types) {
    auto Choose = [&](auto Matches) {
      bool IsFound = false;
      for (const RecordReport &Report : All)
        if (llvm::any_of(namesOf(Report), Matches)) {
          Chosen.insert(&Report);
          IsFound = true;
        }
      return IsFound;
    };
    if (!Choose([&](StringRef Name) { return Name == Wanted; }) &&
        !Choose([&](StringRef Name) { return abbreviates(Wanted, Name); }))
      return unknownType(Wanted, All);
  }
  auto Reports = llvm::make_pointee_range(Chosen);
  return std::vector<RecordReport>(Reports.begin(), Reports.end());
}

static Expected<std::vector<RecordReport>>
withoutExcluded(ArrayRef<RecordReport> All, SettingsProvider &Provider) {
  std::vector<RecordReport> Kept;
  for (const RecordReport &Report : All) {
    Expected<bool> IsExcluded = Provider.excludes(Report.Layout.At.File->Path);
    if (!IsExcluded)
      return IsExcluded.takeError();
    if (!*IsExcluded)
      Kept.push_back(Report);
  }
  return Kept;
}

/// Leaves the types in Operands, and returns the files.
static std::vector<std::string> takeFiles(std::vector<std::string> &Operands,
                                          bool HasFiles) {
  std::vector<std::string> Files, Types;
  for (std::string &Operand : Operands) {
    if (!Types.empty() && isKeyword(Types.back()))
      Types.back() += " " + Operand;
    else if (HasFiles && !StringRef(Operand).ends_with(">") &&
             Operand.find_first_of("./") != std::string::npos)
      Files.push_back(std::move(Operand));
    else
      Types.push_back(std::move(Operand));
  }
  Operands = std::move(Types);
  return Files;
}

Expected<ExitStatus> runLayout(const Options &Given) {
  std::vector<std::string> Types = Given.Operands;
  Expected<Session> Run =
      Session::open(Given, takeFiles(Types, Given.CompileFlags.has_value()));
  if (!Run)
    return Run.takeError();
  // A type that is asked for may be one that only a library's body makes.
  Run->Running.IsPlain |= !Types.empty();
  Expected<ProjectAnalysis> Analysis =
      Run->analyze(&layoutSurvey(/*WithSystemHeaders=*/!Types.empty()));
  if (!Analysis)
    return Analysis.takeError();
  // A file that failed may be why a type is unknown.
  std::vector<FileFailure> Failures = Run->unexcused(Analysis->Failures);
  printFailures(Failures);

  std::vector<RecordReport> Records = surveyedRecords(Analysis->Facts);
  if (Error Problem = (Types.empty() ? withoutExcluded(Records, *Run->Provider)
                                     : selectRecords(Records, Types))
                          .moveInto(Records))
    return Problem;
  Sources Files = Run->sources();
  LayoutView View{Records, Files, Given.CacheLine};
  if (Given.Format == OutputFormat::Json)
    printLayoutJson(View, llvm::outs());
  else if (Given.Format == OutputFormat::Html)
    printLayoutPage(View, llvm::outs());
  else if (Types.empty())
    printRanking(View, llvm::outs());
  else
    printLayouts(View, llvm::outs());

  llvm::outs().flush();
  if (Types.empty())
    llvm::errs() << format(
        "attrlint: {0} of {1} can shrink\n",
        llvm::count_if(Records, [](const auto &R) { return bool(R.Best); }),
        counted(Records.size(), "record"));
  return Failures.empty() ? ExitStatus::Clean : ExitStatus::Trouble;
}

} // namespace attrlint

//===- Link.cpp - From merged facts to findings ---------------------------===//

#include "attrlint/Analysis/Program.h"
#include "attrlint/Core/Requirements.h"
#include "attrlint/Core/Sources.h"
#include "attrlint/Core/Suppression.h"
#include "attrlint/Engine/Engine.h"
#include <map>

namespace attrlint {

/// Units, targets and instantiations can each report the same place. The first
/// report stands for all, and keeps its fix only if all agree on it.
static std::vector<Finding> mergeRepeats(const std::set<Finding> &Reports) {
  std::vector<Finding> Merged;
  for (const Finding &Report : Reports) {
    if (Merged.empty() || Merged.back().At != Report.At ||
        Merged.back().Check != Report.Check) {
      Merged.push_back(Report);
    } else if (Finding &First = Merged.back();
               First.Remedy && First.Remedy != Report.Remedy) {
      refuseFix(First, {{},
                        "this code is compiled in several ways, and no "
                        "one edit suits them all"});
    }
  }
  return Merged;
}

/// Drops what the settings disable or exclude, and the fixes that would edit an
/// excluded file.
static Error applySettings(std::vector<Finding> &Findings,
                           SettingsProvider &Provider) {
  std::set<const Finding *> Unwanted;
  for (Finding &Found : Findings) {
    Expected<const Settings &> Config = Provider.forFile(Found.At.File->Path);
    if (!Config)
      return Config.takeError();
    if (cantFail(Provider.excludes(Found.At.File->Path)) ||
        !isEnabled(*findCheck(Found.Check), *Config)) {
      Unwanted.insert(&Found);
      continue;
    }
    // A mistake in the settings of an edited file is an error too.
    if (Found.Remedy)
      for (const Edit &E : Found.Remedy->Edits)
        if (Error Problem = Provider.forFile(E.At.File->Path).takeError())
          return Problem;
  }
  hideFindings(
      Findings, [&](const Finding &Found) { return Unwanted.contains(&Found); },
      "excluded");
  protectFiles(
      Findings,
      [&](StringRef Path) { return cantFail(Provider.excludes(Path)); },
      "excluded");
  return Error::success();
}

/// Where a comment can suppress a finding at At.
static SmallVector<Location> placesOf(const Location &At,
                                      const Summary &Facts) {
  SmallVector<Location> Places{At};
  const std::set<MacroStep> &Steps = Facts.all<MacroStep>();
  for (auto It = Steps.lower_bound({At}); It != Steps.end() && It->Use == At;
       ++It)
    Places.push_back(It->Step);
  return Places;
}

static void applySuppressions(std::vector<Finding> &Findings,
                              const Summary &Facts, const UnsavedFiles &Unsaved,
                              SuppressedPlaces *Suppressed) {
  Sources Files("/", Unsaved);
  std::map<FileRef, std::vector<Suppression>> ByFile;
  std::map<std::pair<FileRef, std::string>, SuppressionIndex> Indexes;
  auto IndexOf = [&](const FileRef &File,
                     const std::string &Check) -> const SuppressionIndex & {
    auto [Comments, IsNew] = ByFile.try_emplace(File);
    // If the text is gone, the finding stands.
    if (IsNew)
      if (auto Text = expectedToOptional(Files.contentOf(*File)))
        Comments->second = findSuppressions(File, *Text);
    return Indexes.try_emplace({File, Check}, Comments->second, Check)
        .first->second;
  };
  std::set<const Finding *> Hidden;
  for (Finding &Found : Findings) {
    for (const Location &Place : placesOf(Found.At, Facts)) {
      if (!IndexOf(Place.File, Found.Check).covers(Place.Offset))
        continue;
      Hidden.insert(&Found);
      if (Suppressed)
        Suppressed->emplace(Found.Check, Place);
    }
    for (const Suppression &Half :
         IndexOf(Found.At.File, Found.Check).unpairedAround(Found.At.Offset))
      Found.note(Half.At, Half.describeUnpaired());
  }
  hideFindings(
      Findings, [&](const Finding &Found) { return Hidden.contains(&Found); },
      "suppressed");
}

/// Runs the checks that need more than facts if there is a Provider, or else
/// the others.
static Expected<std::set<Finding>>
runLinkSteps(const Summary &Facts, Coverage Seen, SettingsProvider *Provider) {
  Program Linked(Facts, Seen == Coverage::Whole, Provider);
  for (const Check *C : allChecks())
    if (C->Link && C->NeedsMoreThanFacts == (Provider != nullptr))
      C->Link(Linked);
  return Linked.takeFindings();
}

Conclusions conclude(const Summary &Facts, Coverage Seen) {
  for (const Conclusions &Earlier : Facts.all<Conclusions>())
    if (Earlier.Seen == Seen)
      return Earlier;
  Conclusions Result{Seen, cantFail(runLinkSteps(Facts, Seen, nullptr))};
  Result.Reports.insert(Facts.all<Finding>().begin(),
                        Facts.all<Finding>().end());
  return Result;
}

Expected<std::vector<Finding>> link(const Summary &Facts, Coverage Seen,
                                    SettingsProvider &Provider,
                                    const UnsavedFiles &Unsaved,
                                    SuppressedPlaces *Suppressed) {
  std::set<Finding> Reports;
  if (Error Problem = runLinkSteps(Facts, Seen, &Provider).moveInto(Reports))
    return Problem;
  Reports.merge(conclude(Facts, Seen).Reports);
  std::vector<Finding> Findings = mergeRepeats(Reports);
  if (Error Problem = applySettings(Findings, Provider))
    return Problem;
  applySuppressions(Findings, Facts, Unsaved, Suppressed);
  return Findings;
}

} // namespace attrlint

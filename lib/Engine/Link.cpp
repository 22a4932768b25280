//===- Link.cpp - From merged facts to findings ---------------------------===//

#include "attrlint/Analysis/Program.h"
#include "attrlint/Engine/Engine.h"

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
      First.Remedy.reset();
      First.offer(Note{{},
                       "this code is compiled in several ways, and no "
                       "one edit suits them all"});
    }
  }
  return Merged;
}

Expected<std::vector<Finding>> link(const Summary &Facts, Coverage Seen,
                                    SettingsProvider &Provider,
                                    const UnsavedFiles &Unsaved) {
  Program Linked(Facts, Seen == Coverage::Whole, Provider);
  for (const Check *C : allChecks())
    if (C->Link)
      C->Link(Linked);

  std::set<Finding> Reports;
  if (Error Problem = Linked.takeFindings().moveInto(Reports))
    return Problem;
  Reports.insert(Facts.all<Finding>().begin(), Facts.all<Finding>().end());
  std::vector<Finding> Enabled;
  for (Finding &Found : mergeRepeats(Reports)) {
    Expected<const Settings &> Config = Provider.forFile(Found.At.File->Path);
    if (!Config)
      return Config.takeError();
    if (Config->Checks.enables(Found.Check,
                               findCheck(Found.Check)->IsOnByDefault))
      Enabled.push_back(std::move(Found));
  }
  return Enabled;
}

} // namespace attrlint

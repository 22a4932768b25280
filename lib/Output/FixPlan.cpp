//===- FixPlan.cpp - Choosing fixes that go together ----------------------===//

#include "attrlint/Core/Requirements.h"
#include "attrlint/Output/Fixes.h"

namespace attrlint {

static bool overlaps(const Edit &Earlier, const Edit &Later) {
  return Earlier != Later &&
         Earlier.At.Offset + Earlier.Length > Later.At.Offset;
}

static bool conflicts(const Edit &E, const std::set<Edit> &Taken) {
  auto Next = Taken.lower_bound(E);
  return (Next != Taken.end() && overlaps(E, *Next)) ||
         (Next != Taken.begin() && overlaps(*std::prev(Next), E));
}

/// Adds the edits of Found unless one overlaps an edit of the plan.
static bool tryToAdd(const Finding &Found, FixPlan &Plan) {
  if (!Found.Remedy || llvm::any_of(Found.Remedy->Edits, [&](const Edit &E) {
        auto Taken = Plan.Edits.find(E.At.File->Path);
        return Taken != Plan.Edits.end() && conflicts(E, Taken->second);
      }))
    return false;
  for (const Edit &E : Found.Remedy->Edits)
    Plan.Edits[E.At.File->Path].insert(E);
  return true;
}

FixPlan planFixes(std::vector<Finding> Findings, FixLevel Boldest) {
  std::vector<bool> Chosen;
  Chosen.reserve(Findings.size());
  for (const Finding &Found : Findings)
    Chosen.push_back(Found.Remedy && Found.Remedy->Level <= Boldest);
  dropUnsupported(Findings, Chosen);

  FixPlan Trial, Plan;
  for (auto [Index, Found] : llvm::enumerate(Findings))
    Chosen[Index] = Chosen[Index] && tryToAdd(Found, Trial);
  dropUnsupported(Findings, Chosen);

  for (auto [Index, Found] : llvm::enumerate(Findings))
    (Chosen[Index] && tryToAdd(Found, Plan) ? Plan.Fixed : Plan.Remaining)
        .push_back(std::move(Found));
  return Plan;
}

Expected<StringRef> textBefore(const std::set<Edit> &Edits, Sources &Files) {
  // Units may have read different versions of the file, and edits sort by that.
  if (Error Problem = Files.contentOf(*Edits.rbegin()->At.File).takeError())
    return Problem;
  return Files.contentOf(*Edits.begin()->At.File);
}

} // namespace attrlint

//===- Requirements.cpp - Fixes that need other fixes ---------------------===//

#include "attrlint/Core/Requirements.h"
#include <map>
#include <set>

namespace attrlint {

void dropUnsupported(ArrayRef<Finding> Findings, std::vector<bool> &Chosen) {
  using Key = std::pair<Location, StringRef>;
  std::map<Key, std::vector<size_t>> Dependents;
  std::set<Key> Present;
  for (auto [Index, Found] : llvm::enumerate(Findings)) {
    if (!Chosen[Index] || !Found.Remedy)
      continue;
    Present.emplace(Found.At, Found.Check);
    for (const Location &Required : Found.Remedy->Requires)
      Dependents[{Required, Found.Check}].push_back(Index);
  }
  std::vector<Key> Missing;
  for (const Key &Required : llvm::make_first_range(Dependents))
    if (!Present.contains(Required))
      Missing.push_back(Required);
  while (!Missing.empty()) {
    Key Lost = std::move(Missing.back());
    Missing.pop_back();
    for (size_t Index : Dependents[Lost]) {
      if (Chosen[Index])
        Missing.emplace_back(Findings[Index].At, Findings[Index].Check);
      Chosen[Index] = false;
    }
  }
}

/// Refuses the fixes that require one that IsLost, directly or not.
static void refuseDependents(std::vector<Finding> &Findings,
                             const std::vector<bool> &IsLost,
                             StringRef Reason) {
  std::vector<bool> Before, After;
  for (auto [Index, Found] : llvm::enumerate(Findings)) {
    Before.push_back(Found.Remedy.has_value());
    After.push_back(Found.Remedy && !IsLost[Index]);
  }
  dropUnsupported(Findings, Before);
  dropUnsupported(Findings, After);
  for (auto [Index, Found] : llvm::enumerate(Findings))
    if (Before[Index] && !After[Index] && !IsLost[Index])
      refuseFix(Found, {{}, Reason.str()});
}

void hideFindings(std::vector<Finding> &Findings,
                  llvm::function_ref<bool(const Finding &)> IsHidden,
                  StringRef Why) {
  std::vector<bool> Hidden(Findings.size());
  for (auto [Index, Found] : llvm::enumerate(Findings))
    Hidden[Index] = IsHidden(Found);
  refuseDependents(Findings, Hidden,
                   format("it needs the fix of a finding that is {0}", Why));
  std::vector<Finding> Shown;
  for (auto [Index, Found] : llvm::enumerate(Findings))
    if (!Hidden[Index])
      Shown.push_back(std::move(Found));
  Findings = std::move(Shown);
}

void protectFiles(std::vector<Finding> &Findings,
                  llvm::function_ref<bool(StringRef Path)> IsProtected,
                  StringRef Why) {
  std::vector<Location> Forbidden(Findings.size());
  std::vector<bool> IsRefused(Findings.size());
  for (auto [Index, Found] : llvm::enumerate(Findings)) {
    if (!Found.Remedy)
      continue;
    auto First = llvm::find_if(Found.Remedy->Edits, [&](const Edit &E) {
      return IsProtected(E.At.File->Path);
    });
    IsRefused[Index] = First != Found.Remedy->Edits.end();
    if (IsRefused[Index])
      Forbidden[Index] = First->At;
  }
  refuseDependents(Findings, IsRefused,
                   format("it needs a fix in a file that is {0}", Why));
  for (auto [Found, At] : llvm::zip(Findings, Forbidden))
    if (At)
      refuseFix(Found,
                {At, format("it would edit this file, which is {0}", Why)});
}

void refuseFix(Finding &Found, Note Reason) {
  Found.Remedy.reset();
  Found.offer(std::move(Reason));
}

} // namespace attrlint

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

void hideFindings(std::vector<Finding> &Findings,
                  llvm::function_ref<bool(const Finding &)> IsHidden,
                  StringRef Why) {
  std::vector<bool> Hidden, Before, After;
  for (const Finding &Found : Findings) {
    Hidden.push_back(IsHidden(Found));
    Before.push_back(Found.Remedy.has_value());
    After.push_back(Before.back() && !Hidden.back());
  }
  dropUnsupported(Findings, Before);
  dropUnsupported(Findings, After);

  std::vector<Finding> Shown;
  for (auto [Index, Found] : llvm::enumerate(Findings)) {
    if (Hidden[Index])
      continue;
    if (Before[Index] && !After[Index])
      refuseFix(Found,
                {{}, format("it needs the fix of a finding that is {0}", Why)});
    Shown.push_back(std::move(Found));
  }
  Findings = std::move(Shown);
}

void refuseFix(Finding &Found, Note Reason) {
  Found.Remedy.reset();
  Found.offer(std::move(Reason));
}

} // namespace attrlint

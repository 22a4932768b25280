//===- Checks.cpp - The list of checks ------------------------------------===//

#include "Checks.h"
#include "attrlint/Checks/LayoutSurvey.h"

namespace attrlint {

ArrayRef<const Check *> allChecks() {
  static constexpr const Check *List[] = {
#define CHECK(Name) &checks::Name,
#include "Checks.def"
#undef CHECK
  };
  return List;
}

std::vector<StringRef> allCheckNames() {
  std::vector<StringRef> Names;
  for (const Check *C : allChecks())
    Names.push_back(C->Name);
  return Names;
}

std::vector<const Check *> allInspections() {
  std::vector<const Check *> All = allChecks();
  for (bool IsWide : {false, true})
    llvm::append_values(All, &layoutSurvey(IsWide), &mentionSurvey(IsWide));
  return All;
}

const Check *findCheck(StringRef Name) {
  const auto *Found = llvm::find_if(
      allChecks(), [&](const Check *C) { return C->Name == Name; });
  return Found == allChecks().end() ? nullptr : *Found;
}

} // namespace attrlint

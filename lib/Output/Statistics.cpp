//===- Statistics.cpp - Findings counted by check -------------------------===//

#include "attrlint/Output/Fixes.h"
#include "attrlint/Output/Report.h"

namespace attrlint {

using Counts = std::map<std::string, size_t>;

static Counts countByCheck(ArrayRef<Finding> Findings) {
  Counts Result;
  for (const Finding &Found : Findings)
    ++Result[Found.Check];
  return Result;
}

void printStatistics(ArrayRef<Finding> Findings, llvm::raw_ostream &OS) {
  if (Findings.empty())
    return;
  Counts Fixable = countByCheck(planFixes(Findings, FixLevel::Safe).Fixed);
  auto Rows = llvm::to_vector_of<std::pair<std::string, size_t>>(
      countByCheck(Findings));
  llvm::sort(Rows, [](const auto &A, const auto &B) {
    return std::tie(B.second, A.first) < std::tie(A.second, B.first);
  });
  OS << "findings  fixable  check\n";
  for (auto &[Check, Count] : Rows)
    OS << format("{0,8} {1,8}  {2}\n", Count, Fixable[Check], Check);
}

} // namespace attrlint

//===- PreludePlan.h - Which headers a prelude should hold ----------------===//

#ifndef ATTRLINT_LIB_PROJECT_PRELUDEPLAN_H
#define ATTRLINT_LIB_PROJECT_PRELUDEPLAN_H

#include "Job.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include <set>

namespace attrlint {

/// Learns from the files that can share a prelude, as they are finished.
class PreludePlan {
public:
  void addFile() { ++Waiting; }
  bool isEmpty() const { return Seen.empty(); }
  /// For a job of Count files whose command has that Identity, when there are
  /// that many Workers.
  std::vector<std::string> forJob(StringRef Identity, size_t Count,
                                  size_t Workers);
  void learn(StringRef Identity, const Parsed &Result, bool WasOffered);

private:
  size_t Waiting = 0;
  /// By identity: how many more files the prelude has failed than served.
  llvm::StringMap<int> Losses;
  llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>>
      Seen;
  /// How many of Seen have been offered.
  size_t Offered = 0;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_PRELUDEPLAN_H

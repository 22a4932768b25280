//===- PreludePlan.h - Which headers are worth parsing ahead --------------===//

#ifndef ATTRLINT_LIB_PROJECT_PRELUDEPLAN_H
#define ATTRLINT_LIB_PROJECT_PRELUDEPLAN_H

#include "Job.h"
#include "llvm/ADT/SetVector.h"
#include <set>

namespace attrlint {

/// Learns from the files of one compile command, as they are finished.
class PreludePlan {
public:
  void addFile() { ++Waiting; }
  /// For a job of Count files, when there are that many Workers.
  std::vector<std::string> forJob(size_t Count, size_t Workers);
  void learn(const Parsed &Result, bool WasOffered);

private:
  size_t Waiting = 0, Served = 0, Redone = 0;
  llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>>
      Seen;
  /// How many of Seen have been offered.
  size_t Offered = 0;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_PRELUDEPLAN_H

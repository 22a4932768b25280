//===- Batches.h - Which files a worker gets together ---------------------===//

#ifndef ATTRLINT_LIB_PROJECT_BATCHES_H
#define ATTRLINT_LIB_PROJECT_BATCHES_H

#include "Job.h"
#include "attrlint/Engine/Engine.h"
#include "attrlint/Project/Database.h"

namespace attrlint {

/// A command whose result the cache lacks.
struct Task {
  const Command *Entry = nullptr;
  const UnitOptions *Plan = nullptr;
  std::string Identity, CacheKey;
  /// Equal for commands that can share a prelude. Zero for C, which has none.
  uint64_t Family = 0;
  /// The headers that the file's prologue names. Without any it shares nothing.
  std::vector<std::string> Includes;
  uint64_t Size = 0;
};

/// Sorts Tasks, and cuts them into runs that may start alike, none with much
/// more than its share of the work among Least. Long batches go first, so that
/// no core waits for one at the end.
std::vector<ArrayRef<Task>> formBatches(std::vector<Task> &Tasks, size_t Least);

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_BATCHES_H

//===- Batches.cpp - Which files a worker gets together -------------------===//

#include "Batches.h"
#include "llvm/Support/Path.h"

namespace attrlint {

static std::pair<StringRef, StringRef> settingOf(const Task &Each) {
  return {Each.Identity, llvm::sys::path::parent_path(Each.File.PathAsGiven)};
}

static bool startAlike(const Task &A, const Task &B) {
  return settingOf(A) == settingOf(B) && !A.File.Includes.empty() &&
         !B.File.Includes.empty() &&
         A.File.Includes.front().Name == B.File.Includes.front().Name;
}

static bool startsBefore(const Task &A, const Task &B) {
  if (settingOf(A) != settingOf(B))
    return settingOf(A) < settingOf(B);
  return std::ranges::lexicographical_compare(A.File.Includes, B.File.Includes,
                                              {}, &LeadingInclude::Name,
                                              &LeadingInclude::Name);
}

static uint64_t sizeOf(ArrayRef<Task> Batch) {
  return llvm::sum_of(
      llvm::map_range(Batch, [](const Task &Each) { return Each.File.Size; }));
}

std::vector<ArrayRef<Task>> formBatches(std::vector<Task> &Tasks,
                                        size_t Longest) {
  llvm::sort(Tasks, startsBefore);
  std::vector<ArrayRef<Task>> Batches;
  for (const Task &Each : Tasks) {
    if (Batches.empty() || Batches.back().size() == Longest ||
        !startAlike(Each, Batches.back().front()))
      Batches.emplace_back(Each);
    else
      Batches.back() = {Batches.back().begin(), &Each + 1};
  }

  // Those of one family stay together, since they can share a prelude.
  std::map<uint64_t, uint64_t> Greatest;
  for (ArrayRef<Task> Batch : Batches) {
    uint64_t &Size = Greatest[Batch.front().Family];
    Size = std::max(Size, sizeOf(Batch));
  }
  auto RankOf = [&](ArrayRef<Task> Batch) {
    uint64_t Family = Batch.front().Family;
    return std::tuple(Greatest[Family], Family, sizeOf(Batch));
  };
  llvm::sort(Batches, [&](ArrayRef<Task> A, ArrayRef<Task> B) {
    return RankOf(A) > RankOf(B);
  });
  return Batches;
}

} // namespace attrlint

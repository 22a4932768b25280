//===- Batches.cpp - Which files a worker gets together -------------------===//

#include "Batches.h"

namespace attrlint {

static bool mayStartAlike(const Task &A, const Task &B) {
  return A.Identity == B.Identity && !A.Includes.empty() && !B.Includes.empty();
}

static bool startsBefore(const Task &A, const Task &B) {
  return std::tie(A.Identity, A.Includes, A.Entry->File) <
         std::tie(B.Identity, B.Includes, B.Entry->File);
}

static uint64_t sizeOf(ArrayRef<Task> Batch) {
  return llvm::sum_of(
      llvm::map_range(Batch, [](const Task &Each) { return Each.Size; }));
}

std::vector<ArrayRef<Task>> formBatches(std::vector<Task> &Tasks,
                                        size_t Least) {
  // A worker holds the texts of a whole batch.
  constexpr size_t Longest = 256;
  // Headers count as much as the sources, and alike for each.
  uint64_t Total = sizeOf(Tasks), OfHeaders = Total / (Tasks.size() + 1);
  auto IsFull = [&](ArrayRef<Task> Batch) {
    return Batch.size() == Longest ||
           (sizeOf(Batch) + (Batch.size() * OfHeaders)) * Least >= 2 * Total;
  };
  llvm::sort(Tasks, startsBefore);
  std::vector<ArrayRef<Task>> Batches;
  for (const Task &Each : Tasks) {
    if (Batches.empty() || IsFull(Batches.back()) ||
        !mayStartAlike(Each, Batches.back().front()))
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

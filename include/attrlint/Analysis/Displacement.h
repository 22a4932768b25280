//===- Displacement.h - What is known of a distance in bytes --------------===//

#ifndef ATTRLINT_ANALYSIS_DISPLACEMENT_H
#define ATTRLINT_ANALYSIS_DISPLACEMENT_H

#include "llvm/Support/MathExtras.h"
#include <compare>

namespace attrlint {

/// Offset, plus an unknown multiple of Stride.
struct Displacement {
  int64_t Offset = 0;
  /// A power of two, or 0 if the distance is exact.
  uint64_t Stride = 0;

  static Displacement multipleOf(uint64_t Step) {
    return {0, llvm::MinAlign(Step, 0)};
  }

  // Only the low bits matter, so the arithmetic may wrap.
  Displacement operator+(Displacement Other) const {
    return {int64_t(uint64_t(Offset) + uint64_t(Other.Offset)),
            llvm::MinAlign(Stride, Other.Stride)};
  }
  Displacement operator*(int64_t Factor) const {
    return {int64_t(uint64_t(Offset) * uint64_t(Factor)),
            llvm::MinAlign(Stride * uint64_t(Factor), 0)};
  }

  /// Grows to cover Other too. Returns whether that changed anything.
  bool include(Displacement Other) {
    uint64_t Common = llvm::MinAlign(llvm::MinAlign(Stride, Other.Stride),
                                     uint64_t(Offset) - uint64_t(Other.Offset));
    return std::exchange(Stride, Common) != Common;
  }

  /// The alignment of an address this far from one that has alignment Base.
  uint64_t alignmentFrom(uint64_t Base) const {
    return llvm::MinAlign(llvm::MinAlign(Base, Stride), Offset);
  }

  auto operator<=>(const Displacement &) const = default;
};

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_DISPLACEMENT_H

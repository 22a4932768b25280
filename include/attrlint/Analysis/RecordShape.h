//===- RecordShape.h - A struct's fields, apart from the AST --------------===//
//
// The best order depends on what other units do with a struct, so it is chosen
// at the link step, from this model of the Itanium layout rules. A struct is
// modelled only if the model reproduces every offset that Clang gives it.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_ANALYSIS_RECORDSHAPE_H
#define ATTRLINT_ANALYSIS_RECORDSHAPE_H

#include "attrlint/Core/LLVM.h"
#include "llvm/Support/MathExtras.h"
#include <optional>
#include <vector>

namespace clang {
class RecordDecl;
} // namespace clang

namespace attrlint {

/// Sizes and offsets are in bits.
struct FieldShape {
  uint64_t Size = 0;
  uint64_t Alignment = 0;
  /// For a bit-field, the size of its type, which it may not straddle. Else 0.
  uint64_t UnitSize = 0;

  /// Where it goes if the fields before it end at End.
  uint64_t offsetAfter(uint64_t End) const {
    bool Fits = Size != 0 && (End & (Alignment - 1)) + Size <= UnitSize;
    return Fits ? End : llvm::alignToPowerOf2(End, Alignment);
  }
  uint64_t endAfter(uint64_t End) const { return offsetAfter(End) + Size; }

  auto operator<=>(const FieldShape &) const = default;
};

/// Indices of fields.
using FieldSequence = std::vector<unsigned>;

struct RecordShape {
  /// Where the bases and the virtual table pointer end.
  uint64_t Start = 0;
  uint64_t Alignment = 0;
  std::vector<FieldShape> Fields;
  /// The last field is an array that runs past the end of the struct.
  bool HasOpenEnd = false;

  FieldSequence declaredOrder() const;
  std::vector<uint64_t> offsetsIn(ArrayRef<unsigned> Order) const;
  /// Where those fields end, if the ones before them end at End.
  uint64_t endIn(ArrayRef<unsigned> Order, uint64_t End) const;
  uint64_t bytesIn(ArrayRef<unsigned> Order) const;
  /// No order gives fewer bytes.
  uint64_t leastBytes() const;

  auto operator<=>(const RecordShape &) const = default;
};

/// Unset for a union, and for a layout that the model does not cover.
std::optional<RecordShape> shapeOf(const clang::RecordDecl &Record);

/// An order with the least size, in which few fields move. The first Pinned
/// fields keep their places.
FieldSequence bestOrder(const RecordShape &Shape, unsigned Pinned = 0);

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_RECORDSHAPE_H

//===- Shapes.h - Types, as far as they matter across a symbol ------------===//
//
// C and C++ units spell one type in many ways. Two uses of a symbol agree if
// they pass and store the same kinds and sizes of value.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_CHECKS_LINK_SHAPES_H
#define ATTRLINT_LIB_CHECKS_LINK_SHAPES_H

#include "attrlint/Analysis/Unit.h"

namespace attrlint {

struct ValueShape {
  enum Category : uint8_t { Unknown, Void, Integer, Floating, Pointer, Record };
  Category Kind = Unknown;
  uint64_t Size = 0;
  /// Zero unless it points to a complete type that is wider than a byte.
  uint64_t PointeeSize = 0;
  std::string Spelling;

  auto operator<=>(const ValueShape &) const = default;
};

struct SymbolShape {
  /// Assembly tells nothing.
  enum Category : uint8_t { Unknown, Function, Object };
  Category Kind = Unknown;
  /// The result, the object, or the innermost element of an array.
  ValueShape Value;
  /// Unset without a prototype.
  std::optional<std::vector<ValueShape>> Parameters;
  bool IsVariadic = false;
  /// Of an object. Zero if its type is incomplete.
  uint64_t Size = 0;
  bool IsArray = false;
  /// It is an array whose initialiser gives its length.
  bool HasOpenLength = false;

  auto operator<=>(const SymbolShape &) const = default;
};

SymbolShape shapeOf(const clang::DeclaratorDecl &Declaration, const Unit &U);

/// How the symbol that code Expects differs from the one that it Gets.
struct Difference {
  enum Category : uint8_t {
    Kind,
    Parameter,
    /// The caller passes more than is read.
    SpareParameter,
    Result,
    /// The caller reads a result from a `void` function.
    MissingResult,
    /// The caller expects no result.
    SpareResult,
    /// Objects, or their elements, are of other types.
    Type,
    /// Arrays of one type have other lengths.
    Length,
  };
  Category What;
  /// Each continues a sentence about its side: "returns 'int'".
  std::string Expected, Actual;
};

/// The gravest comes first.
SmallVector<Difference, 1> compare(const SymbolShape &Expects,
                                   const SymbolShape &Gets);

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_LINK_SHAPES_H

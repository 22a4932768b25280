//===- Place.h - Where an lvalue lies -------------------------------------===//

#ifndef ATTRLINT_ANALYSIS_PLACE_H
#define ATTRLINT_ANALYSIS_PLACE_H

#include "attrlint/Analysis/Body.h"
#include "attrlint/Analysis/Displacement.h"

namespace attrlint {

/// An lvalue as a base and a path of members and subscripts. The compiler knows
/// the whole path, and so accesses even a packed member correctly.
struct Place {
  /// The named object that the path starts at, if it does.
  const clang::VarDecl *Object = nullptr;
  /// The pointer that the path starts at, if it does.
  const clang::Expr *Pointer = nullptr;
  /// What the object's declaration or the pointer's type says.
  uint64_t BaseAlignment = 1;
  Displacement Path;
  /// Variable subscripts of a byte array, apart from Path: the programmer often
  /// knows more about them than their type says.
  Displacement Index;

  /// The last member on the path, and the first of those packed most tightly.
  const clang::FieldDecl *Member = nullptr;
  const clang::FieldDecl *Packed = nullptr;
  /// Of Member, from the start of Packed's record.
  uint64_t OffsetInPacked = 0;
  /// The path ends in an array of bytes, or in an element of one.
  bool IsInBytes = false;
  bool IsElement = false;
};

Place placeOf(const clang::Expr &Lvalue, const Body &Code);

/// What is known of the value of an integer expression.
Displacement congruenceOf(const clang::Expr &Integer, const Body &Code);

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_PLACE_H

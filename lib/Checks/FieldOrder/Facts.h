//===- Facts.h - What decides a struct's field order ----------------------===//
//
// A struct is known by where it is defined. Only structs with padding are
// followed, and for each, units record all that depends on its order. The link
// step picks the order, and rewrites everything or nothing.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_CHECKS_FIELDORDER_FACTS_H
#define ATTRLINT_LIB_CHECKS_FIELDORDER_FACTS_H

#include "attrlint/Analysis/Program.h"
#include "attrlint/Analysis/RecordShape.h"

namespace attrlint {

/// A stretch of a file.
struct Piece {
  Location At;
  std::string Text;

  auto operator<=>(const Piece &) const = default;
};

/// Text that moves with a field: its declaration, its value or its binding.
struct Item {
  unsigned Field = 0;
  /// With the comments before it.
  Piece Value;
  /// The comment after it and its comma, with the space before that.
  Piece Remark;
  /// Nothing but Remark follows on its line.
  bool EndsLine = false;

  /// For `int a, *b;`: Value up to `a`, how much of that is comments, and each
  /// declarator. Field is the first.
  std::string Specifiers;
  unsigned CommentLength = 0;
  std::vector<std::string> Declarators;
  /// What parts a declaration from the one before, if that is only line ends
  /// and comments.
  Piece Gap;
  /// Of a declaration. A field may not move to where the access differs.
  unsigned Access = 0;

  auto operator<=>(const Item &) const = default;
};

/// Items that must follow the order of the fields of Record.
struct Sequence {
  enum Category : uint8_t {
    Declarations,
    /// The Nth item is for the Nth field.
    Positional,
    /// Each item names its field, as in a constructor's list.
    Named,
    /// Nothing moves: Value is where a designator is inserted, and its text.
    Designators,
  };
  Location Record;
  Category Kind = Declarations;
  /// Where it opens.
  Location At;
  std::vector<Item> Items;
  /// By field: what to write for one that has no item. Empty if nothing will
  /// do.
  std::vector<std::string> Fillers;
  /// The list has no braces of its own.
  bool LacksBraces = false;
  /// The last item has no braces, and may stop short.
  bool EndsOpen = false;
  std::string NewLine;

  auto operator<=>(const Sequence &) const = default;
};

/// One layout of a definition. Targets and instantiations may give it several.
struct Candidate {
  Location Record;
  std::string Name;
  std::vector<std::string> FieldNames;
  RecordShape Shape;
  bool IsInMainFile = false;
  unsigned LeastSaving = 1;

  auto operator<=>(const Candidate &) const = default;
};

/// A header's struct that some unit lays out with nothing to gain.
struct TightLayout {
  Location Record;

  auto operator<=>(const TightLayout &) const = default;
};

struct Hazard {
  enum Effect : uint8_t {
    /// Its bytes are known to be a contract, so there is no finding.
    Silences,
    Blocks,
    /// Blocks an order in which Second comes before First.
    Orders,
    /// Blocks an order that moves any of the fields before First.
    FixesPrefix,
    /// The order is chosen so that the first field stays.
    PinsFirst,
    /// Other files may know the layout, so the fix is unsafe.
    Exposes,
  };
  Location Record;
  Effect Kind = Blocks;
  Note Reason;
  unsigned First = 0, Second = 0;

  auto operator<=>(const Hazard &) const = default;
};

/// A list in a template or a macro's argument, used for a type that no Sequence
/// describes.
struct OtherUse {
  Location At;

  auto operator<=>(const OtherUse &) const = default;
};

/// A list in a template that names Record. Unless some unit instantiates it,
/// nothing says what it initialises.
struct DependentList {
  Location Record;
  Location At;

  auto operator<=>(const DependentList &) const = default;
};

/// A call that hands Record to a function with no body in the unit. Unless the
/// program defines it, a library has the layout built in.
struct OutgoingCall {
  Location Record;
  FunctionRef Callee;
  Location At;

  auto operator<=>(const OutgoingCall &) const = default;
};

/// A `void *` parameter is taken for a Record. Unless the program ever turns a
/// Record into a `void *`, which an Outflow tells, a library has made it.
struct Inflow {
  Location Record;
  Location At;

  auto operator<=>(const Inflow &) const = default;
};

struct Outflow {
  Location Record;

  auto operator<=>(const Outflow &) const = default;
};

/// What a pointer points at, as far as field order cares.
struct Pointee {
  /// Names the type. Empty for bytes.
  std::string Type;
  /// The followed structs that it is or holds.
  std::vector<Location> Records;

  auto operator<=>(const Pointee &) const = default;
};

/// One thing that becomes of a `void *`.
struct Fate {
  enum Category : uint8_t {
    /// It reaches I/O, or is read as bytes.
    Contract,
    /// It goes where we cannot follow.
    Lost,
    /// It is converted to View.
    Viewed,
    /// It is passed to Callee.
    Passed,
  };
  Category Kind = Lost;
  Note Where;
  Pointee View;
  FunctionRef Callee;
  unsigned Argument = 0;

  auto operator<=>(const Fate &) const = default;
};

/// A pointer to From loses its type, and meets Then.
struct Erasure {
  Pointee From;
  Location At;
  Fate Then;

  auto operator<=>(const Erasure &) const = default;
};

/// The `void *` parameter of Function meets Then.
struct ParameterFate {
  FunctionRef Function;
  unsigned Parameter = 0;
  Fate Then;

  auto operator<=>(const ParameterFate &) const = default;
};

/// The hazards that follow from where pointers go, through callees in any file.
std::vector<Hazard> followPointers(const Program &Linked);

/// The edits that put Sequences in Order, or why there are none.
FixOrRefusal rewrite(ArrayRef<const Sequence *> Sequences,
                     ArrayRef<unsigned> Order);

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_FIELDORDER_FACTS_H

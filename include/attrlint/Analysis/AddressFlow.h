//===- AddressFlow.h - Facts on where addresses go ------------------------===//
//
// An address starts at a source whose alignment is known, and ends at a use
// that needs some alignment. On the way it may pass, as `void *`, a byte
// pointer or an integer, through parameters and results of functions in any
// file. Each function's part of that is a fact; the link step puts the parts
// together.
//
// AddressValues evaluates a body, Sinks finds its uses, and AddressTracer makes
// a fact of both. AddressLink joins the facts, and Misalignments judges them.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_ANALYSIS_ADDRESSFLOW_H
#define ATTRLINT_ANALYSIS_ADDRESSFLOW_H

#include "attrlint/Analysis/Displacement.h"
#include "attrlint/Analysis/Program.h"

namespace attrlint {

struct AddressSource {
  enum Category : uint8_t {
    /// A member of a packed record.
    PackedMember,
    /// What a pointer to a typedef with lowered alignment points at.
    LoosePointee,
    /// An array of bytes, or a block from an allocator.
    Storage,
  };
  Category Kind = PackedMember;
  Location At;
  /// For messages: "member 'crc' of packed 'struct trailer'".
  std::string Description;
  /// The address is Offset bytes past a multiple of Alignment.
  uint64_t Alignment = 1;
  int64_t Offset = 0;
  /// Of what is pointed at, or 0 if that is unknown.
  uint64_t Size = 0;
  /// A need up to this is not at odds with the packing.
  uint64_t Packing = 1;
  /// It lies behind a pointer, in a record in which packing moves nothing.
  bool MayBeRegister = false;
  /// What gave it its alignment, and what the target does on a bad access.
  Note Cause;
  std::string Consequence;

  auto operator<=>(const AddressSource &) const = default;
};

/// One of the values that an expression may have.
struct Address {
  enum Origin : uint8_t { Unknown, Source, Parameter, Result };
  Origin From = Unknown;
  /// Of the source, the parameter, or the call whose result it is.
  unsigned Index = 0;
  Displacement Moved;
  /// It was stored in a variable that promises this alignment. That is where a
  /// fault is reported, and not again at each use of the variable.
  uint64_t Checked = 1;

  auto operator<=>(const Address &) const = default;
};

/// At most one for each origin.
using Addresses = std::vector<Address>;

/// The values of the function's parameters for which some code runs.
struct Precondition {
  struct Range {
    unsigned Parameter = 0;
    int64_t Least = INT64_MIN, Most = INT64_MAX;

    auto operator<=>(const Range &) const = default;
  };
  std::vector<Range> Ranges;
  /// The code is in some branch.
  bool IsConditional = false;
  /// A branch looks at a remainder, as `if (length % 4 == 0)` does.
  bool TestsRemainder = false;

  auto operator<=>(const Precondition &) const = default;
};

struct AddressUse {
  Location At;
  Addresses Value;
  uint64_t Alignment = 1;
  /// The need comes from an attribute, and not from the type's scalars.
  bool IsOverAligned = false;
  bool IsVolatile = false;
  /// For messages: "returned as 'uint32_t *'".
  std::string Description;
  Precondition When;
  /// In the order of evaluation. A test of the address guards what follows it.
  unsigned Position = 0;

  auto operator<=>(const AddressUse &) const = default;
};

struct AddressCall {
  struct Argument {
    Location At;
    Addresses Value;
    /// What is known of an integer, for the callee's preconditions.
    std::optional<int64_t> Constant;
    std::optional<unsigned> Parameter;

    auto operator<=>(const Argument &) const = default;
  };
  Location At;
  std::vector<Argument> Arguments;
  Precondition When;
  unsigned Position = 0;
  /// A branch depends on its result, as on that of `is_aligned(p)`, or the
  /// function returns it, or it is an address, as that of `align_up(p)` is.
  bool IsTested = false;

  auto operator<=>(const AddressCall &) const = default;
};

struct AddressFlow {
  FunctionRef Function;
  /// One for each of Calls.
  std::vector<FunctionRef> Callees;
  bool IsUserCode = true;

  /// What every unit that compiles the function alike agrees on.
  struct Paths {
    std::vector<AddressSource> Sources;
    std::vector<AddressUse> Uses;
    std::vector<AddressCall> Calls;
    Addresses Returned;
    /// The parameters whose low bits the function looks at.
    std::vector<unsigned> TestedParameters;

    auto operator<=>(const Paths &) const = default;
  } Code;

  auto operator<=>(const AddressFlow &) const = default;
};

/// The flow in the initialiser of a variable outside functions. It has no
/// Function, and nothing calls it.
struct InitializerFlow {
  AddressFlow Flow;

  auto operator<=>(const InitializerFlow &) const = default;
};

/// The fix for a use, should the link step find it misaligned.
struct AddressRepair {
  Location At;
  AddressSource::Category Kind = AddressSource::PackedMember;
  FixOrRefusal Offer;

  auto operator<=>(const AddressRepair &) const = default;
};

/// The alignment of the address, if that falls short of Needed.
std::optional<uint64_t> shortfall(const AddressSource &Source,
                                  Displacement Moved, uint64_t Needed,
                                  bool IsOverAligned);

/// Adds Value to Set. Returns whether that changed anything.
bool include(Addresses &Set, const Address &Value);

/// The uses in a whole program that get less alignment than they need.
class Misalignments {
public:
  explicit Misalignments(Program &Linked);

  /// Reports those of stored addresses, or the others, as findings of Check.
  void report(bool OfStorage, StringRef Check, Program &Linked) const;

private:
  struct Entry {
    AddressSource::Category Kind;
    Finding Found;
  };
  std::vector<Entry> Entries;
};

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_ADDRESSFLOW_H

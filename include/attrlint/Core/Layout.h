//===- Layout.h - Where a record's members lie ----------------------------===//

#ifndef ATTRLINT_CORE_LAYOUT_H
#define ATTRLINT_CORE_LAYOUT_H

#include "attrlint/Core/Location.h"
#include <climits>
#include <vector>

namespace attrlint {

struct MemberLayout {
  enum class Role : uint8_t { Field, BitField, Base, TablePointer };

  Role Kind = Role::Field;
  /// Empty for an anonymous struct, union or bit-field.
  std::string Name;
  std::string Type;
  /// In bits. The offset counts from the start of the outermost record.
  uint64_t Offset = 0, Size = 0;
  /// In bytes: what the type needs, and what its place guarantees.
  uint64_t Needs = 1, Has = 1;
  /// Those of a struct or union that has no name to be looked up by.
  std::vector<MemberLayout> Members;

  bool isUnderAligned() const { return Kind != Role::BitField && Has < Needs; }

  std::strong_ordering operator<=>(const MemberLayout &) const;
  bool operator==(const MemberLayout &) const;
};

/// Bits that belong to no member.
struct Gap {
  uint64_t Offset = 0, Size = 0;
  /// It follows the last member. Any other gap is a hole.
  bool IsTail = false;
};

/// The members of a record in one order.
struct Arrangement {
  /// In bytes.
  uint64_t Size = 0;
  /// By offset.
  std::vector<MemberLayout> Members;

  /// By offset. Those inside a member are not among them.
  std::vector<Gap> gaps() const;

  auto operator<=>(const Arrangement &) const = default;
};

/// The gaps inside a member that lists its own.
std::vector<Gap> gapsIn(const MemberLayout &Member);

/// "3 bytes" or "5 bits".
std::string describeBits(uint64_t Bits);

/// One layout of a definition. Targets and configurations may give it several.
struct RecordLayout {
  Location At;
  std::string Name;
  std::string Target;
  /// In bytes.
  uint64_t Alignment = 1;
  bool IsPacked = false;
  Arrangement Declared;

  auto operator<=>(const RecordLayout &) const = default;
};

/// A layout, and what the whole program adds to it.
struct RecordReport {
  RecordLayout Layout;
  /// The typedefs that name it.
  std::vector<std::string> Aliases;
  /// Unset if no order is known to be smaller.
  std::optional<Arrangement> Best;
  /// How many objects have static storage, with each element of an array.
  uint64_t StaticCount = 0;

  /// For one object.
  uint64_t bytesSaved() const {
    return Best ? Layout.Declared.Size - Best->Size : 0;
  }
  /// For all static objects, or for one if there is none.
  uint64_t totalSaved() const {
    return bytesSaved() * std::max<uint64_t>(StaticCount, 1);
  }
};

} // namespace attrlint

#endif // ATTRLINT_CORE_LAYOUT_H

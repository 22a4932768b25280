//===- Layout.cpp - Where a record's members lie --------------------------===//

#include "attrlint/Core/Layout.h"
#include "attrlint/Core/Text.h"

namespace attrlint {

// The type is recursive, so these need it complete.
std::strong_ordering
MemberLayout::operator<=>(const MemberLayout &) const = default;
bool MemberLayout::operator==(const MemberLayout &) const = default;

static std::vector<Gap> gapsBetween(ArrayRef<MemberLayout> Members,
                                    uint64_t Start, uint64_t End) {
  std::vector<Gap> Gaps;
  for (const MemberLayout &Member : Members) {
    if (Member.Offset > Start)
      Gaps.push_back({Start, Member.Offset - Start});
    Start = std::max(Start, Member.Offset + Member.Size);
  }
  if (End > Start)
    Gaps.push_back({Start, End - Start, /*IsTail=*/true});
  return Gaps;
}

std::vector<Gap> Arrangement::gaps() const {
  return gapsBetween(Members, 0, Size * CHAR_BIT);
}

std::vector<Gap> gapsIn(const MemberLayout &Member) {
  if (Member.Members.empty())
    return {};
  return gapsBetween(Member.Members, Member.Offset,
                     Member.Offset + Member.Size);
}

std::string describeBits(uint64_t Bits) {
  if (Bits % CHAR_BIT == 0)
    return counted(Bits / CHAR_BIT, "byte");
  std::string Rest = counted(Bits % CHAR_BIT, "bit");
  return Bits < CHAR_BIT ? Rest
                         : counted(Bits / CHAR_BIT, "byte") + " and " + Rest;
}

} // namespace attrlint

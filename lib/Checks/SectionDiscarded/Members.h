//===- Members.h - What a unit puts in named sections ---------------------===//

#ifndef ATTRLINT_LIB_CHECKS_SECTIONDISCARDED_MEMBERS_H
#define ATTRLINT_LIB_CHECKS_SECTIONDISCARDED_MEMBERS_H

#include "Link/ObjectFile.h"

namespace attrlint {

struct SectionMember {
  enum Content : uint8_t { Code, Constant, Variable, EitherData };
  /// What keeps it in the object file, from the weakest on.
  enum Anchor : uint8_t {
    Nothing,
    /// Other files can refer to it, unless the program is optimised as a whole.
    LinkageUntilLto,
    Linkage,
    /// `used`, or the like.
    Request,
    /// Its own unit refers to it.
    Reference,
  };
  enum Toolchain : uint8_t {
    NotElf,
    /// The default script keeps only the sections that ELF defines.
    PlainElf,
    /// It may also keep vectors, fuses and the like.
    VendorElf,
  };

  std::string Section;
  FileRef Source;
  Location At;
  std::string Name;
  /// Empty if it is local.
  std::string Symbol;
  Content Kind = Code;
  Anchor KeptBy = Nothing;
  Toolchain Linker = NotElf;
  bool HasUsed = false, HasUnused = false, HasRetain = false;
  bool IsWritten = false;
  /// How to add `used`, unless it is anchored or a macro hides the place.
  std::optional<Edit> AddUsed;

  auto operator<=>(const SectionMember &) const = default;
};

void gatherSectionMembers(Inspection &I);

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_SECTIONDISCARDED_MEMBERS_H

//===- AddressSources.cpp - Describing where an address starts ------------===//

#include "AddressSources.h"
#include "attrlint/Analysis/Alignment.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;

namespace attrlint {

/// What the target does on a misaligned access, if that is worth saying.
static std::string consequenceOn(const TargetInfo &Target) {
  const llvm::Triple &Triple = Target.getTriple();
  if (Triple.isRISCV() || Triple.isLoongArch())
    return Target.hasUnalignedAccess()
               ? ""
               : "a misaligned access may trap on this target";
  if (Triple.isARM() || Triple.isThumb())
    return Target.hasUnalignedAccess()
               ? "this target traps on misaligned LDRD, LDM and VLDR, which "
                 "the "
                 "compiler may use"
               : "a misaligned access traps on this target";
  if (Triple.isSPARC() || Triple.getArch() == llvm::Triple::xtensa ||
      Triple.getArch() == llvm::Triple::hexagon ||
      ((Triple.isMIPS() || Triple.isAArch64()) && !Target.hasUnalignedAccess()))
    return "a misaligned access traps on this target";
  return "";
}

static Note causeOfPacking(const FieldDecl &Field, Unit &U) {
  const RecordDecl &Record = *Field.getParent();
  if (const auto *Own = Field.getAttr<PackedAttr>())
    return {U.locate(Own->getLocation()),
            format("'{0}' is packed here", Field.getName())};
  std::string Name = U.nameOf(Record);
  if (const auto *Attribute = Record.getAttr<PackedAttr>())
    return {U.locate(Attribute->getLocation()),
            format("'{0}' is packed here", Name)};
  if (!Record.hasAttr<MaxFieldAlignmentAttr>())
    return {U.locate(Record.getLocation()),
            format("'{0}' is packed by -fpack-struct", Name)};
  const PackPragma *Pragma = U.attributes().packPragmaAt(Record.getLocation());
  return {
      U.locate(Pragma ? Pragma->Loc : Record.getLocation()),
      format("'{0}' is packed by #pragma pack({1})", Name, packingOf(Field))};
}

static void describeMember(const AddressValues::Origin &Start, Unit &U,
                           AddressSource &Source) {
  const Place &Where = Start.Where;
  Source.Description =
      format("{0}member '{1}' at offset {2} of packed '{3}'",
             Where.IsElement ? "an element of " : "", Where.Member->getName(),
             Where.OffsetInPacked, U.nameOf(*Where.Packed->getParent()));
  Source.Packing = packingOf(*Where.Packed);
  Source.Cause = causeOfPacking(*Where.Packed, U);
  if (!Where.IsElement)
    Source.Size = sizeOf(Start.Node->getType(), U.context());
}

static void describeStorage(const AddressValues::Origin &Start, Unit &U,
                            AddressSource &Source) {
  const NamedDecl *Buffer = Start.Where.Member;
  if (!Buffer)
    Buffer = Start.Where.Object;
  if (Buffer) {
    Source.Description = format("the byte buffer '{0}'", Buffer->getName());
    Source.Cause = {U.locate(Buffer->getLocation()),
                    format("'{0}' is declared here", Buffer->getName())};
  } else if (std::optional<Call> Called = asCall(*Start.Node)) {
    Source.Description = format("the block from '{0}'", Called->name());
  }
}

AddressSource describe(const AddressValues::Origin &Start, Unit &U) {
  AddressSource Source{.Kind = Start.Kind,
                       .At = U.locate(Start.Node->getExprLoc()),
                       .Alignment = Start.Alignment,
                       .Offset = Start.Where.Path.Offset};
  if (Start.Kind == AddressSource::Storage) {
    describeStorage(Start, U, Source);
    return Source;
  }
  if (Start.Kind == AddressSource::PackedMember)
    describeMember(Start, U, Source);
  else
    Source.Description =
        format("what a '{0}' points at", U.spell(Start.Node->getType()));
  Source.Consequence = consequenceOn(U.context().getTargetInfo());
  return Source;
}

} // namespace attrlint

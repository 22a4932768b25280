//===- AddressSources.cpp - Describing where an address starts ------------===//

#include "AddressSources.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Allocators.h"
#include "attrlint/Analysis/Constants.h"
#include "attrlint/Analysis/Syntax.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;

namespace attrlint {

static bool isFreshBlock(const Expr &Pointer, const Body &Code,
                         unsigned Depth = 4) {
  const Expr &Core = Code.get<Locals>().resolve(Pointer);
  // Allocators are often wrapped in macros that keep accounts.
  if (const auto *Block = dyn_cast<StmtExpr>(&Core)) {
    const auto *Last = dyn_cast_or_null<Expr>(Block->getSubStmt()->body_back());
    return Last && Depth != 0 && isFreshBlock(*Last, Code, Depth - 1);
  }
  std::optional<Call> Called = asCall(Core);
  return Called && Called->Callee &&
         (Called->Callee->hasAttr<AllocSizeAttr>() ||
          allocationOf(*Called, Code));
}

void followPadding(Place &Where, const Body &Code) {
  const auto *Sum =
      Where.Pointer
          ? asBinary(&Code.get<Locals>().resolve(*Where.Pointer), BO_Add)
          : nullptr;
  if (!Sum || !Sum->getType()->isPointerType() ||
      sizeOf(Sum->getType()->getPointeeType(), Code.context()) > 1)
    return;
  std::optional<int64_t> Padding = constantOf(*Sum->getRHS(), Code.context());
  if (!Padding || !isFreshBlock(*Sum->getLHS(), Code))
    return;
  Where.BaseAlignment =
      std::max(Where.BaseAlignment, mallocAlignment(Code.context()));
  Where.Path = Where.Path + Displacement{*Padding};
}

bool toleratesMisalignment(const TargetInfo &Target) {
  const llvm::Triple &Triple = Target.getTriple();
  if (Triple.isARM() || Triple.isThumb() || Triple.isAArch64() ||
      Triple.isMIPS() || Triple.isRISCV() || Triple.isLoongArch())
    return Target.hasUnalignedAccess();
  return !Triple.isSPARC() && Triple.getArch() != llvm::Triple::xtensa &&
         Triple.getArch() != llvm::Triple::hexagon;
}

/// What the target does on a misaligned access, if that is worth saying.
static std::string consequenceOn(const TargetInfo &Target) {
  const llvm::Triple &Triple = Target.getTriple();
  if (!toleratesMisalignment(Target))
    return Triple.isRISCV() || Triple.isLoongArch()
               ? "a misaligned access may trap on this target"
               : "a misaligned access traps on this target";
  if (Triple.isARM() || Triple.isThumb())
    return "this target traps on misaligned LDRD, LDM and VLDR, which the "
           "compiler may use";
  return "";
}

static Note causeOfPacking(const FieldDecl &Field, Unit &U) {
  const RecordDecl &Record = *Field.getParent();
  if (const auto *Own = Field.getAttr<PackedAttr>())
    return {U.locate(Own->getLocation()),
            format("'{0}' is packed here", Field.getName())};
  std::string Name = U.nameOf(Record);
  if (const auto *Attribute = Record.getAttr<PackedAttr>();
      Attribute && !Attribute->isImplicit())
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

static bool packingMovesNothing(const RecordDecl &Record) {
  const ASTContext &Context = Record.getASTContext();
  uint64_t Size = sizeOf(Context.getCanonicalTagType(&Record), Context);
  return llvm::all_of(Record.fields(), [&](const FieldDecl *Field) {
    return Field->isBitField() ||
           (offsetOf(*Field) | Size) % alignmentOf(Field->getType(), Context) ==
               0;
  });
}

static void describeMember(const AddressValues::Origin &Start, Unit &U,
                           AddressSource &Source) {
  const Place &Where = Start.Where;
  Source.Description =
      format("{0}member '{1}' at offset {2} of packed '{3}'",
             Where.IsElement ? "an element of " : "", Where.Member->getName(),
             Where.OffsetInPacked, U.nameOf(*Where.Packed->getParent()));
  Source.Packing = packingOf(*Where.Packed);
  Source.MayBeRegister =
      Where.Pointer && packingMovesNothing(*Where.Packed->getParent());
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
    Source.Description =
        format("the block from '{0}'", Called->Callee->getNameAsString());
  } else {
    Source.Description = "the block from 'new'";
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
  else if (Start.Where.Member || Start.Where.Object)
    Source.Description =
        format("an object of type '{0}'", U.spell(Start.Node->getType()));
  else
    Source.Description =
        format("what a '{0}' points at", U.spell(Start.Node->getType()));
  Source.Consequence = consequenceOn(U.context().getTargetInfo());
  return Source;
}

} // namespace attrlint

//===- Overridden.cpp - Attributes that the layout rules defeat -----------===//

#include "Parts.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/Layouts.h"
#include "attrlint/Analysis/Syntax.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace attrlint {

using checks::NoEffect;

/// Many members may have one type, which is searched only once.
using SeenRecords = llvm::SmallPtrSet<const RecordDecl *, 8>;

/// The GNU attribute that asks the most of Owner, or null.
static const AlignedAttr *strongestAligned(const Decl &Owner) {
  for (const auto *Each : Owner.specific_attrs<AlignedAttr>())
    if (!Each->isAlignas() && !Each->isAlignmentDependent() &&
        !Each->isAlignmentErrorDependent() &&
        Each->getAlignment(Owner.getASTContext()) == Owner.getMaxAlignment())
      return Each;
  return nullptr;
}

/// Whether Type needs more than Bytes wherever it is compiled. Else `aligned`
/// may be a floor for targets with narrower pointers.
static bool alwaysExceeds(uint64_t Bytes, QualType Type,
                          const ASTContext &Context, SeenRecords &Seen) {
  if (alignmentOf(Type, Context) <= Bytes)
    return false;
  if (Bytes < 4)
    return true;
  if (const RecordDecl *Record = recordHeldIn(Type))
    return Seen.insert(Record).second &&
           llvm::any_of(Record->fields(), [&](const FieldDecl *Field) {
             return alwaysExceeds(Bytes, Field->getType(), Context, Seen);
           });
  Type = Context.getBaseElementType(Type);
  for (const auto *Name = Type->getAs<TypedefType>(); Name;
       Name = Name->desugar()->getAs<TypedefType>())
    if (Name->getDecl()->getName().contains("64"))
      return true;
  return !Type->hasPointerRepresentation() &&
         !Type->isSpecificBuiltinType(BuiltinType::Long) &&
         !Type->isSpecificBuiltinType(BuiltinType::ULong);
}

static void checkLowering(const Decl &Owner, QualType Type, StringRef Name,
                          Unit &U) {
  const AlignedAttr *Attribute = strongestAligned(Owner);
  const Expr *Argument = Attribute && Attribute->isAlignmentExpr()
                             ? Attribute->getAlignmentExpr()
                             : nullptr;
  // A computed value states a floor, which other configurations need.
  if (!Argument || !isa<IntegerLiteral>(Argument->IgnoreParenImpCasts()))
    return;
  uint64_t Asked = Owner.getMaxAlignment() / CHAR_BIT;
  if (SeenRecords Seen; alwaysExceeds(Asked, Type, U.context(), Seen))
    U.report(NoEffect
                 .defect(U.locate(Attribute->getLocation()),
                         format("'aligned({0})' has no effect: alone it only "
                                "raises alignment, and '{1}' keeps {2}",
                                Asked, Name, alignmentOf(Type, U.context())))
                 .offer(Note{{},
                             "add 'packed' to lower the alignment, or "
                             "remove the attribute"}));
}

static void checkCap(const FieldDecl &Field, Unit &U) {
  const RecordDecl &Record = *Field.getParent();
  const AlignedAttr *Attribute = strongestAligned(Field);
  uint64_t Asked = Field.getMaxAlignment() / CHAR_BIT;
  uint64_t Known = llvm::MinAlign(
      U.context().getASTRecordLayout(&Record).getAlignment().getQuantity(),
      offsetOf(Field));
  if (!Attribute || Known >= Asked)
    return;
  Finding Found = NoEffect.defect(
      U.locate(Attribute->getLocation()),
      format("#pragma pack overrides 'aligned({0})': '{1}' lies at offset {2}, "
             "with alignment {3}",
             Asked, Field.getName(), offsetOf(Field), Known));
  if (const PackPragma *Pragma =
          U.attributes().packPragmaAt(Record.getLocation()))
    Found.note(U.locate(Pragma->Loc), "the packing is set here");
  U.report(std::move(Found.offer(Note{
      {}, "the 'packed' attribute, unlike the pragma, honours 'aligned'"})));
}

/// The bytes that `packed` would take out of Record itself.
static uint64_t paddingOf(const RecordDecl &Record, const Unit &U) {
  // Whoever wrote these has chosen the layout.
  if (Record.field_empty() || Record.hasAttr<AlignedAttr>() ||
      !U.isUserCode(Record.getLocation()) ||
      llvm::any_of(Record.fields(), [](const FieldDecl *Field) {
        return packingOf(*Field) != 0 || Field->hasAttr<AlignedAttr>();
      }))
    return 0;
  // The spare bits of a bit-field's unit are part of a register or a header.
  Arrangement Layout = arrangementOf(Record, U);
  for (MemberLayout &Member : Layout.Members)
    if (Member.Kind == MemberLayout::Role::BitField)
      Member.Size =
          llvm::alignTo(Member.Offset + Member.Size, Member.Needs * CHAR_BIT) -
          Member.Offset;
  uint64_t Bits = 0;
  for (const Gap &Each : Layout.gaps())
    Bits += Each.Size;
  return Bits / CHAR_BIT;
}

/// The first record in Type that has padding, outside any that is packed.
static const RecordDecl *paddedRecordIn(QualType Type, const Unit &U,
                                        SeenRecords &Tight) {
  const RecordDecl *Record = recordHeldIn(Type);
  if (!Record || Record->hasAttr<PackedAttr>() ||
      !U.isUserCode(Record->getLocation()) || Tight.contains(Record))
    return nullptr;
  if (paddingOf(*Record, U) != 0)
    return Record;
  for (const FieldDecl *Field : Record->fields()) {
    const RecordDecl *Inner = paddedRecordIn(Field->getType(), U, Tight);
    // A type with a life of its own costs nothing as a union's shorter member.
    if (Inner &&
        !(Record->isUnion() && Inner->hasNameForLinkage() &&
          sizeOf(Field->getType(), U.context()) <
              sizeOf(U.context().getCanonicalTagType(Record), U.context())))
      return Inner;
  }
  Tight.insert(Record);
  return nullptr;
}

static void checkNested(const FieldDecl &Field, Unit &U) {
  const RecordDecl &Outer = *Field.getParent();
  SeenRecords Tight;
  const RecordDecl *Inner = paddedRecordIn(Field.getType(), U, Tight);
  if (!Inner || assertionAbout(Outer, U) || assertionAbout(*Inner, U))
    return;
  bool IsInPlace = U.sources().isPointWithin(
      Inner->getLocation(), Outer.getBeginLoc(), Outer.getEndLoc());
  U.report(
      NoEffect
          .defect(U.locate(Field.getLocation()),
                  format("'packed' does not reach into {0}, which keeps {1} of "
                         "padding",
                         Field.getName().empty()
                             ? "this member"
                             : format("'{0}'", Field.getName()),
                         describeBits(paddingOf(*Inner, U) * CHAR_BIT)))
          .note(U.locate(Inner->getLocation()),
                format("'{0}' is not packed", U.nameOf(*Inner)))
          .offer(IsInPlace
                     ? changeLayout(
                           *Inner, "pack it too",
                           {insertAfter(U, Inner->getBraceRange().getEnd(),
                                        " " + packedSpecifier(U))},
                           U)
                     : Note{{}, "other code may rely on that type's layout"}));
}

/// Whether Field was reported.
static bool checkNonPod(const FieldDecl &Field, Unit &U) {
  const RecordDecl &Outer = *Field.getParent();
  const auto *Class =
      dyn_cast_or_null<CXXRecordDecl>(recordHeldIn(Field.getType()));
  uint64_t Needed = alignmentOf(Field.getType(), U.context());
  if (!Class || Class->isPOD() || Class->hasAttr<PackedAttr>() || Needed == 1 ||
      Field.hasAttr<PackedAttr>() || Field.hasAttr<AlignedAttr>())
    return false;
  uint64_t Offset = U.context().getFieldOffset(&Field);
  std::vector<Gap> Gaps = arrangementOf(Outer, U).gaps();
  auto Before = llvm::find_if(Gaps, [&](const Gap &Each) {
    return Each.Size >= CHAR_BIT &&
           (Each.IsTail ? !Outer.hasAttr<AlignedAttr>() && Gaps.size() == 1
                        : Each.Offset + Each.Size == Offset);
  });
  if (Before == Gaps.end() || assertionAbout(Outer, U))
    return false;
  U.report(
      NoEffect
          .defect(U.locate(Field.getLocation()),
                  format("'packed' skips '{0}', since '{1}' is not POD: "
                         "'{2}' keeps {3} of padding",
                         Field.getName(), U.nameOf(*Class), U.nameOf(Outer),
                         describeBits(Before->Size)))
          .offer(Note{{}, "the class's methods expect an aligned object"}));
  return true;
}

void checkOverridden(const RecordDecl &Record, Unit &U) {
  if (!hasLayout(Record) || U.errors().damages(Record.getSourceRange()))
    return;
  // In a template, `aligned` is a floor for other arguments.
  bool IsInstance = &writtenRecord(Record) != &Record;
  bool IsPacked = false;
  for (const FieldDecl *Field : Record.fields()) {
    IsPacked |= packingOf(*Field) != 0;
    if (Field->isBitField())
      continue;
    if (Record.hasAttr<MaxFieldAlignmentAttr>())
      checkCap(*Field, U);
    else if (packingOf(*Field) == 0 && !IsInstance)
      checkLowering(*Field, Field->getType(), Field->getName(), U);
    if (Record.hasAttr<PackedAttr>() && checkNonPod(*Field, U))
      continue;
    if (Record.hasAttr<PackedAttr>() ||
        (Field->hasAttr<PackedAttr>() && recordHeldIn(Field->getType()) &&
         recordHeldIn(Field->getType())->getLexicalParent() == &Record))
      checkNested(*Field, U);
  }
  // A struct with pointers is no wire format. Its `aligned` keeps the low bits
  // of its address free.
  bool IsFloor = Record.getMaxAlignment() > CHAR_BIT &&
                 llvm::any_of(Record.fields(), [](const FieldDecl *Field) {
                   return Field->getType()->hasPointerRepresentation();
                 });
  if (!IsPacked && !IsInstance && !IsFloor)
    checkLowering(Record, U.context().getCanonicalTagType(&Record),
                  U.nameOf(Record), U);
}

} // namespace attrlint

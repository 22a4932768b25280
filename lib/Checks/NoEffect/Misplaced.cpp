//===- Misplaced.cpp - packed and aligned that apply to nothing -----------===//
//
// A written attribute that no node of the AST has is a suspect. It is reported
// only once the declaration that it stands in is found, since Clang also drops
// the attributes of code that has errors.
//
//===----------------------------------------------------------------------===//

#include "Parts.h"
#include "Surroundings.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Edits.h"

using namespace clang;

namespace attrlint {

using checks::NoEffect;

static bool isTagKeyword(tok::TokenKind Kind) {
  return llvm::is_contained(
      {tok::kw_struct, tok::kw_union, tok::kw_class, tok::kw_enum}, Kind);
}

/// Removes Range and the blanks on one side of it.
static std::optional<Edit> remove(SourceRange Range, Unit &U) {
  std::optional<Edit> Removal = replace(U, Range, "");
  if (!Removal)
    return std::nullopt;
  StringRef Text = textOf(U, Range);
  // A source buffer ends in a null character.
  const char *Begin = Text.begin(), *End = Text.end();
  if (*End == ' ') {
    ++Removal->Length;
  } else if (Removal->At.Column > 1 && Begin[-1] == ' ') {
    --Removal->At.Offset;
    --Removal->At.Column;
    ++Removal->Length;
  }
  return Removal;
}

static FixOrRefusal moveOnto(const TagDecl &Tag,
                             const AttributeSpecifier &Written, Unit &U) {
  if (U.fileOf(Tag.getLocation()) != U.fileOf(Written.Range.getBegin()))
    return Note{U.locate(Tag.getLocation()),
                "the definition is in another file"};
  StringRef Text = textOf(U, Written.Range);
  SourceRange Old = Written.Range;
  if (Written.Before.Kind == tok::semi && Written.After.Kind == tok::semi)
    Old.setEnd(Written.After.Loc);
  return changeLayout(
      Tag, "move it into the definition",
      {Text.empty() ? std::nullopt : remove(Old, U),
       insertAfter(U,
                   Written.HasBrackets ? Tag.getInnerLocStart()
                                       : Tag.getBraceRange().getEnd(),
                   (" " + Text).str())},
      U);
}

static void reportMissed(const WrittenAttribute &Attribute, const TagDecl &Tag,
                         StringRef Where, Unit &U) {
  QualType Type = U.context().getCanonicalTagType(&Tag);
  uint64_t Alignment = alignmentOf(Type, U.context());
  // It would change nothing in the right place either.
  if (Attribute.Name == "packed"
          ? Tag.hasAttr<PackedAttr>() ||
                (Alignment == 1 && !Tag.isDependentType())
          : Tag.hasAttr<AlignedAttr>())
    return;
  Finding Found =
      NoEffect.defect(U.locate(Attribute.NameLoc),
                      format("'{0}' has no effect {1}", Attribute.Name, Where));
  if (!Tag.isDependentType())
    Found.Message +=
        format(": '{0}' keeps size {1} and alignment {2}", nameOfTag(Tag, U),
               sizeOf(Type, U.context()), Alignment);
  // Its neighbours in the list may be where they belong.
  U.report(std::move(
      Found.offer(Attribute.Specifier->ItemCount == 1 || Tag.isFreeStanding()
                      ? moveOnto(Tag, *Attribute.Specifier, U)
                      : Note{{}, "it shares its list with other attributes"})));
}

static bool shareLine(SourceLocation A, SourceLocation B, const Unit &U) {
  return U.sources().getExpansionLineNumber(A) ==
         U.sources().getExpansionLineNumber(B);
}

static bool endsLine(const AttributeSpecifier &Written, const Unit &U) {
  return !shareLine(Written.Range.getEnd(), Written.After.Loc, U);
}

/// Whether the specifier ends the line of a semicolon, or stands alone.
static bool trailsSemicolon(const AttributeSpecifier &Written, const Unit &U) {
  return Written.After.Kind == tok::semi || Written.After.Kind == tok::eof ||
         (shareLine(Written.Before.Loc, Written.Range.getBegin(), U) &&
          endsLine(Written, U));
}

static void checkPacked(const WrittenAttribute &Attribute, Unit &U) {
  const AttributeSpecifier &Written = *Attribute.Specifier;
  Surroundings Around = surroundingsOf(Written, U);
  QualType Type = Around.Subject;
  bool IsPointer = !Type.isNull() && !Type->getPointeeType().isNull();
  while (!Type.isNull() && !Type->getPointeeType().isNull())
    Type = Type->getPointeeType();
  const TagDecl *Tag = Type.isNull()
                           ? nullptr
                           : Type->getBaseElementTypeUnsafe()->getAsTagDecl();
  bool IsDefinedHere = Tag && Tag->isCompleteDefinition() &&
                       U.sources().isPointWithin(Tag->getBraceRange().getEnd(),
                                                 Around.Extent.getBegin(),
                                                 Around.Extent.getEnd());
  if (IsDefinedHere && U.sources().isPointWithin(
                           Attribute.NameLoc, Tag->getBraceRange().getBegin(),
                           Tag->getBraceRange().getEnd()))
    return;

  if (Around.Earlier && trailsSemicolon(Written, U))
    return reportMissed(Attribute, *Around.Earlier, "after the semicolon", U);
  if (const TagDecl *Next = Around.Later    ? Around.Later
                            : IsDefinedHere ? Tag
                                            : nullptr)
    return reportMissed(Attribute, *Next,
                        U.sources().isBeforeInTranslationUnit(
                            Attribute.NameLoc, Next->getInnerLocStart())
                            ? format("before '{0}'", Next->getKindName())
                            : "after the declared name",
                        U);
  if (Around.Earlier && !Tag && endsLine(Written, U))
    return reportMissed(Attribute, *Around.Earlier, "after the semicolon", U);
  if (Type.isNull())
    Tag = Around.Redeclared;
  if (Tag && !IsPointer && Tag->isCompleteDefinition())
    return reportMissed(Attribute, *Tag, "outside the definition", U);
  if (uint64_t Alignment = alignmentOf(Type, U.context());
      Alignment > 1 && !(Tag && Tag->hasAttr<PackedAttr>()))
    U.report(
        NoEffect
            .defect(U.locate(Attribute.NameLoc),
                    format("'packed' has no effect {0}: '{1}' keeps alignment "
                           "{2}",
                           Around.IsInCast ? "in a cast"
                           : IsPointer     ? "on a pointer"
                                           : "on this type",
                           U.spell(Type), Alignment))
            .offer(Note{{},
                        "for unaligned access, use memcpy or a typedef with "
                        "aligned(1)"}));
}

/// Wherever it has a name to apply to, `aligned` does something.
static void checkAligned(const WrittenAttribute &Attribute, Unit &U) {
  const AttributeSpecifier &Written = *Attribute.Specifier;
  if (Written.EarlierBrace.isValid() && Written.After.Kind == tok::semi) {
    if (const TagDecl *Tag = surroundingsOf(Written, U).Earlier)
      reportMissed(Attribute, *Tag, "after the semicolon", U);
  } else if (isTagKeyword(Written.After.Kind)) {
    Surroundings Around = surroundingsOf(Written, U);
    if (Around.Later && Around.Subject.isNull() && !Around.IsAmongMembers)
      reportMissed(Attribute, *Around.Later,
                   format("before '{0}'", Around.Later->getKindName()), U);
  }
}

/// Where the `packed` attributes that took effect are written.
static llvm::DenseSet<SourceLocation>
appliedIn(ArrayRef<const TagDecl *> Tags) {
  llvm::DenseSet<SourceLocation> Places;
  auto Add = [&](const Decl *Owner) {
    for (const auto *Attribute : Owner->specific_attrs<PackedAttr>())
      Places.insert(Attribute->getLocation());
  };
  for (const TagDecl *Tag : Tags) {
    // Clang keeps the attribute on a mention that follows the definition.
    if (Tag->getDefinition() && !Tag->isThisDeclarationADefinition())
      continue;
    Add(Tag);
    if (const auto *Record = dyn_cast<RecordDecl>(Tag))
      llvm::for_each(Record->fields(), Add);
  }
  return Places;
}

void checkPlaces(ArrayRef<const TagDecl *> Tags, Unit &U) {
  llvm::DenseSet<SourceLocation> Places = appliedIn(Tags);
  for (const WrittenAttribute &Attribute : U.attributes().all()) {
    bool IsPacked = Attribute.Name == "packed";
    if ((!IsPacked && Attribute.Name != "aligned") || !Attribute.Specifier ||
        (Attribute.Specifier->HasBrackets && Attribute.Scope != "gnu") ||
        !U.isUserCode(Attribute.NameLoc))
      continue;
    U.noteRelevant(Attribute.NameLoc);
    if (!IsPacked)
      checkAligned(Attribute, U);
    else if (!Places.contains(Attribute.Begin) &&
             !Places.contains(Attribute.NameLoc))
      checkPacked(Attribute, U);
  }
}

} // namespace attrlint

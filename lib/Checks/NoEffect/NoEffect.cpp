//===- NoEffect.cpp - attr-no-effect --------------------------------------===//
//
// Finds attributes that do nothing. Misplaced has those in the wrong place,
// Overridden those that the layout rules defeat, Spellings unknown names, and
// UndefinedMacros a `PACKED` that is no macro. This file gathers the tags and
// assertions that they look at.
//
//===----------------------------------------------------------------------===//

#include "Inspection.h"
#include "Parts.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/Syntax.h"
#include "attrlint/Analysis/Words.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace attrlint {

static bool hasLayoutAttribute(const Decl *Owner) {
  return Owner->hasAttr<PackedAttr>() || Owner->hasAttr<AlignedAttr>();
}

namespace {

/// Tags are judged at the end, when all assertions are known.
struct Sightings {
  explicit Sightings(Unit &) {}
  llvm::SetVector<const TagDecl *> Tags;
  /// The first that holds and takes a size or an offset, by canonical tag.
  llvm::DenseMap<const Decl *, const StaticAssertDecl *> Assertions;
};

// One matcher on tags costs a fraction of several on fields and variables.
AST_MATCHER(TagDecl, isWorthJudging) {
  const auto *Record = dyn_cast<RecordDecl>(&Node);
  return hasLayoutAttribute(&Node) ||
         (Node.isCompleteDefinition() &&
          (namesakeAt(Node) ||
           (Record && llvm::any_of(Record->fields(), hasLayoutAttribute))));
}

} // namespace

static void noteAssertion(Unit &U, const StaticAssertDecl &Assertion) {
  if (Assertion.isFailed())
    return;
  containsNode(*Assertion.getAssertExpr(), [&](const Stmt *Node) {
    QualType Type;
    if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(Node))
      Type = Size->getTypeOfArgument();
    else if (const auto *Offset = dyn_cast<OffsetOfExpr>(Node))
      Type = Offset->getTypeSourceInfo()->getType();
    if (const TagDecl *Tag =
            Type.isNull() ? nullptr
                          : Type->getBaseElementTypeUnsafe()->getAsTagDecl()) {
      U.noteRelevant(Assertion.getLocation());
      U.get<Sightings>().Assertions.try_emplace(Tag->getCanonicalDecl(),
                                                &Assertion);
    }
    return false;
  });
}

const StaticAssertDecl *assertionAbout(const TagDecl &Tag, Unit &U) {
  return U.get<Sightings>().Assertions.lookup(Tag.getCanonicalDecl());
}

FixOrRefusal changeLayout(const TagDecl &Tag, std::string Title,
                          ArrayRef<std::optional<Edit>> Edits, Unit &U) {
  if (const StaticAssertDecl *Assertion = assertionAbout(Tag, U))
    return Note{U.locate(Assertion->getLocation()),
                "this assertion holds for the present layout"};
  return makeFix(FixLevel::Unsafe, std::move(Title), Edits);
}

std::string packedSpecifier(const Unit &U) {
  return isMacro("packed", U) ? "__attribute__((__packed__))"
                              : "__attribute__((packed))";
}

std::string nameOfTag(const TagDecl &Tag, const Unit &U) {
  if (const auto *Record = dyn_cast<RecordDecl>(&Tag))
    return U.nameOf(*Record);
  return U.spell(U.context().getCanonicalTagType(&Tag));
}

static void judgeTags(Unit &U) {
  ArrayRef<const TagDecl *> Tags = U.get<Sightings>().Tags.getArrayRef();
  for (const TagDecl *Tag : Tags) {
    if (const NamedDecl *Named = namesakeAt(*Tag))
      checkUndefinedMacro(*Named, U);
    if (const auto *Record = dyn_cast<RecordDecl>(Tag))
      checkOverridden(*Record, U);
  }
  checkPlaces(Tags, U);
}

const Check checks::NoEffect{
    "attr-no-effect", "an attribute that is misplaced, misspelt or overridden",
    [](Inspection &I) {
      I.onCommonMatch<StaticAssertDecl>(staticAssertDecl(), noteAssertion);
      I.onMatch<TagDecl>(tagDecl(isWorthJudging()),
                         [](Unit &U, const TagDecl &Tag) {
                           U.get<Sightings>().Tags.insert(&Tag);
                         });
      I.onEnd(judgeTags);
      I.onEnd(checkSpellings);
    }};

} // namespace attrlint

//===- NoEffect.cpp - attr-no-effect --------------------------------------===//

#include "Inspection.h"
#include "Parts.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/FileScope.h"
#include "attrlint/Analysis/Words.h"
#include "attrlint/Core/Text.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace attrlint {

using checks::NoEffect;

/// Whether Name reads as a macro for the attribute. If Strictly, it has no word
/// that could be the name of a thing.
static bool soundsLikePacked(StringRef Name, bool Strictly) {
  if (Name.size() < 6 || !Name.contains_insensitive("pack") ||
      (!Name.starts_with("_") && Name != Name.upper()))
    return false;
  std::string Lower = Name.lower();
  SmallVector<StringRef> Words;
  llvm::SplitString(Lower, Words, "_");
  llvm::erase_if(Words, [](StringRef Word) {
    return isOneOf(Word, {"attr", "attribute", "struct", "gcc", "gnu", "begin",
                          "end", "pre", "post", "suffix"});
  });
  return !Words.empty() && (Words.size() == 1 || !Strictly) &&
         (Words.back() == "packed" ||
          (Words.back() == "pack" && Lower.find("struct") != StringRef::npos));
}

/// Tag itself or the first name that it declares, if that sounds like `packed`.
static const NamedDecl *namesakeAt(const TagDecl &Tag) {
  const Decl *Next = Tag.getNextDeclInContext();
  while (isa_and_nonnull<TagDecl>(Next) &&
         !cast<TagDecl>(Next)->isCompleteDefinition())
    Next = Next->getNextDeclInContext();
  for (const NamedDecl *Each : std::array<const NamedDecl *, 2>{
           &Tag, dyn_cast_or_null<DeclaratorDecl>(Next)})
    if (Each && Each->getIdentifier() &&
        soundsLikePacked(Each->getName(), /*Strictly=*/false))
      return Each;
  return nullptr;
}

static bool hasLayoutAttribute(const Decl *Owner) {
  return Owner->hasAttr<PackedAttr>() || Owner->hasAttr<AlignedAttr>();
}

namespace {

/// Tags are judged at the end, when all assertions are known.
struct Sightings {
  explicit Sightings(Unit &) {}
  llvm::SetVector<const TagDecl *> Tags;
  std::vector<const StaticAssertDecl *> Assertions;
};

/// Finds whether a tag is measured, or named outside its definition.
struct TagSearch final : ConstDynamicRecursiveASTVisitor {
  explicit TagSearch(const TagDecl &Tag) : Tag(Tag) {}

  bool differs(QualType Type) const {
    const TagDecl *Other = Type->getBaseElementTypeUnsafe()->getAsTagDecl();
    return !Other || Other->getCanonicalDecl() != Tag.getCanonicalDecl();
  }

  const TagDecl &Tag;
  bool WantsName = false;

  bool VisitTagTypeLoc(TagTypeLoc Use) override {
    return !WantsName || Use.getNameLoc() == Tag.getLocation() ||
           differs(Use.getType());
  }
  bool
  VisitUnaryExprOrTypeTraitExpr(const UnaryExprOrTypeTraitExpr *Size) override {
    return WantsName || differs(Size->getTypeOfArgument());
  }
  bool VisitOffsetOfExpr(const OffsetOfExpr *Offset) override {
    return WantsName || differs(Offset->getTypeSourceInfo()->getType());
  }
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

const StaticAssertDecl *assertionAbout(const TagDecl &Tag, Unit &U) {
  for (const StaticAssertDecl *Each : U.get<Sightings>().Assertions)
    if (!Each->isFailed() &&
        !TagSearch(Tag).TraverseStmt(Each->getAssertExpr()))
      return Each;
  return nullptr;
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

/// The definition whose closing brace comes just before the name of Named.
static const TagDecl *tagEndingBefore(const NamedDecl &Named, QualType Type,
                                      const Unit &U) {
  const TagDecl *Tag = Type->getAsTagDecl();
  if (!Tag || !Tag->isCompleteDefinition() ||
      !U.sources().isPointWithin(Tag->getBraceRange().getEnd(),
                                 Named.getBeginLoc(), Named.getLocation()))
    return nullptr;
  return Tag;
}

/// The tag that Named was meant to pack, if it is an undefined macro.
static const TagDecl *tagMeantBy(const NamedDecl &Named, Unit &U) {
  bool IsPlain = soundsLikePacked(Named.getName(), /*Strictly=*/true);
  if (const auto *Tag = dyn_cast<TagDecl>(&Named)) {
    TagSearch Search(*Tag);
    Search.WantsName = true;
    return IsPlain && Tag->isCompleteDefinition() &&
                   Search.TraverseDecl(U.context().getTranslationUnitDecl())
               ? Tag
               : nullptr;
  }
  if (Named.isReferenced() || Named.getPreviousDecl())
    return nullptr;
  if (const auto *Variable = dyn_cast<VarDecl>(&Named)) {
    const auto *Construction =
        dyn_cast_or_null<CXXConstructExpr>(Variable->getInit());
    bool HasInitializer =
        Variable->hasInit() &&
        (!Construction || Construction->getParenOrBraceRange().isValid());
    return HasInitializer || Variable->getStorageClass() != SC_None ||
                   Variable->hasAttr<SectionAttr>()
               ? nullptr
               : tagEndingBefore(Named, Variable->getType(), U);
  }
  if (const auto *Field = dyn_cast<FieldDecl>(&Named); Field && IsPlain)
    return tagEndingBefore(Named, Field->getType(), U);
  return nullptr;
}

static void checkUndefinedMacro(const NamedDecl &Named, Unit &U) {
  const TagDecl *Tag = tagMeantBy(Named, U);
  if (!Tag || Tag->hasAttr<PackedAttr>() ||
      alignmentOf(U.context().getCanonicalTagType(Tag), U.context()) == 1)
    return;
  // A body that is not parsed yet may use the name.
  for (const Decl *Each : U.get<FileScope>().Definitions)
    if (const auto *Function = dyn_cast<FunctionDecl>(Each))
      U.needBody(*Function);
  if (!tagMeantBy(Named, U))
    return;
  SourceLocation Loc = Named.getLocation();
  U.report(NoEffect
               .defect(U.locate(Loc),
                       format("'{0}' is not a macro here, so it {1} and packs "
                              "nothing",
                              Named.getName(),
                              Tag == &Named           ? "becomes the tag"
                              : isa<FieldDecl>(Named) ? "declares a member"
                                                      : "declares a variable"))
               .offer(changeLayout(*Tag, "write the attribute",
                                   {replace(U, Loc, packedSpecifier(U))}, U)));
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
      I.onMatch<StaticAssertDecl>(
          staticAssertDecl(), [](Unit &U, const StaticAssertDecl &Assertion) {
            U.get<Sightings>().Assertions.push_back(&Assertion);
          });
      I.onMatch<TagDecl>(tagDecl(isWorthJudging()),
                         [](Unit &U, const TagDecl &Tag) {
                           U.get<Sightings>().Tags.insert(&Tag);
                         });
      I.onEnd(judgeTags);
      I.onEnd(checkSpellings);
    }};

} // namespace attrlint

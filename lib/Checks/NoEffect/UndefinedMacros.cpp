//===- UndefinedMacros.cpp - A PACKED that is taken for a name ------------===//

#include "Parts.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Core/Text.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace attrlint {

using checks::NoEffect;

namespace {

/// Stops where Tag is named outside its definition.
struct NameSearch final : ConstDynamicRecursiveASTVisitor {
  explicit NameSearch(const TagDecl &Tag) : Tag(Tag) {}

  bool VisitTagTypeLoc(TagTypeLoc Use) override {
    return Use.getNameLoc() == Tag.getLocation() ||
           !declaresSameEntity(Use.getDecl(), &Tag);
  }

  const TagDecl &Tag;
};

} // namespace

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

const NamedDecl *namesakeAt(const TagDecl &Tag) {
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
  if (const auto *Tag = dyn_cast<TagDecl>(&Named))
    return IsPlain && Tag->isCompleteDefinition() &&
                   NameSearch(*Tag).TraverseDecl(
                       U.context().getTranslationUnitDecl())
               ? Tag
               : nullptr;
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

void checkUndefinedMacro(const NamedDecl &Named, Unit &U) {
  const TagDecl *Tag = tagMeantBy(Named, U);
  if (!Tag || Tag->hasAttr<PackedAttr>() ||
      alignmentOf(U.context().getCanonicalTagType(Tag), U.context()) == 1)
    return;
  // A body that is not parsed yet may use the name.
  for (const Decl *Each : U.fileScope().Definitions)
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

} // namespace attrlint

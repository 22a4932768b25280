//===- Misplaced.cpp - packed and aligned that apply to nothing -----------===//
//
// A written attribute that no node of the AST has is a suspect. It is reported
// only once the declaration that it stands in is found, since Clang also drops
// the attributes of code that has errors.
//
//===----------------------------------------------------------------------===//

#include "Parts.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/FileScope.h"
#include "attrlint/Core/Text.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"

using namespace clang;

namespace attrlint {

using checks::NoEffect;

static std::optional<unsigned> offsetIn(FileID File, SourceLocation Loc,
                                        const SourceManager &SM) {
  auto [Own, Offset] = SM.getDecomposedExpansionLoc(Loc);
  return Own == File ? std::optional(Offset) : std::nullopt;
}

namespace {

/// Finds the file-scope declarations that reach into a stretch of a file.
class DeclarationIndex {
public:
  explicit DeclarationIndex(Unit &U) {
    const SourceManager &SM = U.sources();
    for (const Decl *Each : U.get<FileScope>().OfUser) {
      FileID Home = SM.getFileID(SM.getExpansionLoc(Each->getLocation()));
      ByFile[Home].push_back(
          {Each, offsetIn(Home, Each->getBeginLoc(), SM).value_or(0),
           offsetIn(Home, Each->getEndLoc(), SM).value_or(UINT_MAX)});
    }
    // Declarations can overlap, as in `struct s {} a, b;`. Widening them to
    // keep both ends sorted allows a binary search.
    for (std::vector<Extent> &All : llvm::make_second_range(ByFile))
      for (size_t Next = 1, Back = All.size() - 1; Back != 0; ++Next, --Back) {
        All[Next].End = std::max(All[Next].End, All[Next - 1].End);
        All[Back - 1].Begin = std::min(All[Back - 1].Begin, All[Back].Begin);
      }
  }

  struct Extent {
    const Decl *Declaration;
    unsigned Begin, End;
  };

  ArrayRef<Extent> between(FileID File, unsigned Begin, unsigned End) {
    ArrayRef<Extent> All = ByFile[File];
    const Extent *First = llvm::partition_point(
        All, [&](const Extent &Each) { return Each.End < Begin; });
    return ArrayRef(First, All.end()).take_while([&](const Extent &Each) {
      return Each.Begin <= End;
    });
  }

private:
  llvm::DenseMap<FileID, std::vector<Extent>> ByFile;
};

/// Finds what stands around one attribute specifier.
class Surroundings final : public ConstDynamicRecursiveASTVisitor {
public:
  Surroundings(const AttributeSpecifier &Written, Unit &U)
      : Written(Written), U(U), SM(U.sources()),
        Home(SM.getFileID(SM.getExpansionLoc(Written.Range.getBegin()))) {
    SourceLocation From = Written.EarlierBrace.isValid() ? Written.EarlierBrace
                                                         : Written.Before.Loc;
    for (const auto &Each : U.get<DeclarationIndex>().between(
             Home, offsetIn(Home, From, SM).value_or(0),
             offsetIn(Home, Written.After.Loc, SM).value_or(UINT_MAX)))
      TraverseDecl(Each.Declaration);
  }

  /// The definitions that end before the semicolon before it, and that start
  /// just after it.
  const TagDecl *Earlier = nullptr, *Later = nullptr;
  /// The type of the innermost declaration or cast that it is part of.
  QualType Subject;
  /// That declaration or cast.
  SourceRange Extent;
  bool IsInCast = false;
  bool IsAmongMembers = false;
  /// The tag of `struct ATTRIBUTE tag;`.
  const TagDecl *Redeclared = nullptr;

private:
  bool TraverseDecl(const Decl *Node) override {
    if (Node &&

        SM.getFileID(SM.getExpansionLoc(Node->getLocation())) != Home)
      return true;
    if (const auto *Function = dyn_cast_or_null<FunctionDecl>(Node);
        Function && isWithin(Function->getSourceRange()))
      U.needBody(*Function);
    return ConstDynamicRecursiveASTVisitor::TraverseDecl(Node);
  }

  bool isWithin(SourceRange Range) const {
    return Range.isValid() &&
           SM.isPointWithin(Written.Range.getBegin(), Range.getBegin(),
                            Range.getEnd());
  }

  void consider(const NamedDecl &Named, const TypeSourceInfo *Type) {
    if (!Type || Named.isInvalidDecl())
      return;
    SourceRange Head(Named.getBeginLoc(), Named.getLocation());
    if (Written.After.Loc == Head.getBegin() || isWithin(Head) ||
        Written.Before.Loc == Head.getEnd() ||
        Written.Before.Loc == Type->getTypeLoc().getEndLoc()) {
      Subject = Type->getType();
      Extent = Head;
      IsInCast = false;
    }
  }

  bool VisitTagDecl(const TagDecl *Tag) override {
    if (!Tag->isThisDeclarationADefinition()) {
      if (Tag->getLocation() == Written.After.Loc)
        Redeclared = Tag->getDefinition();
      return true;
    }
    if (Tag->getBraceRange().getEnd() == Written.EarlierBrace)
      Earlier = Tag;
    if (Tag->getInnerLocStart() == Written.After.Loc)
      Later = Tag;
    if (isWithin(Tag->getBraceRange()))
      IsAmongMembers = true;
    return true;
  }
  bool VisitTypedefNameDecl(const TypedefNameDecl *Typedef) override {
    consider(*Typedef, Typedef->getTypeSourceInfo());
    return true;
  }
  bool VisitDeclaratorDecl(const DeclaratorDecl *Declarator) override {
    consider(*Declarator, Declarator->getTypeSourceInfo());
    return true;
  }
  bool VisitExplicitCastExpr(const ExplicitCastExpr *Cast) override {
    if (SourceRange Head(Cast->getBeginLoc(),
                         Cast->getSubExprAsWritten()->getBeginLoc());
        isWithin(Head)) {
      Subject = Cast->getTypeAsWritten();
      Extent = Head;
      IsInCast = true;
    }
    return true;
  }

  const AttributeSpecifier &Written;
  const Unit &U;
  const SourceManager &SM;
  FileID Home;
};

} // namespace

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
  Surroundings Around(Written, U);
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
    if (const TagDecl *Tag = Surroundings(Written, U).Earlier)
      reportMissed(Attribute, *Tag, "after the semicolon", U);
  } else if (isTagKeyword(Written.After.Kind)) {
    Surroundings Around(Written, U);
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
    if (!IsPacked)
      checkAligned(Attribute, U);
    else if (!Places.contains(Attribute.Begin) &&
             !Places.contains(Attribute.NameLoc))
      checkPacked(Attribute, U);
  }
}

} // namespace attrlint

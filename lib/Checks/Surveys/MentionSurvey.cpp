//===- MentionSurvey.cpp - Where a file names records and fields ----------===//

#include "Inspection.h"
#include "SurveyedRecords.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Layouts.h"
#include "attrlint/Checks/LayoutSurvey.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace attrlint {
namespace {

struct LayoutMention {
  Location At;
  unsigned Length = 0;
  RecordKey Record;
  /// Empty if the record itself is meant.
  std::string Field;
  /// In bits.
  uint64_t FieldOffset = 0;

  auto operator<=>(const LayoutMention &) const = default;
};

struct WrittenGap {
  Location After;
  uint64_t Offset = 0, Size = 0;
  bool IsTail = false;

  auto operator<=>(const WrittenGap &) const = default;
};

class MentionFinder final : public ConstDynamicRecursiveASTVisitor {
public:
  MentionFinder(Unit &U, bool WithHeaders) : U(U), WithHeaders(WithHeaders) {
    TraverseDecl(U.context().getTranslationUnitDecl());
  }

private:
  bool isSurveyed(SourceLocation Loc) const {
    return Loc.isValid() &&
           (WithHeaders ? U.isUserCode(Loc) : U.isInMainFile(Loc));
  }

  bool TraverseDecl(const Decl *Node) override {
    if (Node &&
        !isa<TranslationUnitDecl, LinkageSpecDecl, NamespaceDecl>(Node) &&
        !isSurveyed(Node->getLocation()))
      return true;
    return ConstDynamicRecursiveASTVisitor::TraverseDecl(Node);
  }

  bool isSound(const RecordDecl *Record) const {
    return Record && hasLayout(*Record) && !Record->isLambda() &&
           !U.errors().damages(Record->getSourceRange());
  }

  void mention(SourceLocation Name, const RecordDecl *Record,
               StringRef Field = "", uint64_t FieldOffset = 0) {
    // The body of a macro means something else at each use.
    const SourceManager &SM = U.sources();
    if (!isSurveyed(Name) || SM.getSpellingLoc(Name) != SM.getFileLoc(Name) ||
        !isSound(Record))
      return;
    auto [Known, IsNew] = Keys.try_emplace(Record);
    if (IsNew) {
      Known->second = keyOf(*Record, U);
      surveyRecord(*Record, U);
    }
    U.record(LayoutMention{U.locate(Name),
                           Lexer::MeasureTokenLength(SM.getFileLoc(Name), SM,
                                                     U.context().getLangOpts()),
                           Known->second, Field.str(), FieldOffset});
  }

  /// The member that is shown with the members of Record inside it, if any.
  static const FieldDecl *holderOf(const RecordDecl &Record) {
    const auto *Outer = dyn_cast<RecordDecl>(Record.getLexicalParent());
    if (Outer && !Record.hasNameForLinkage())
      for (const FieldDecl *Field : Outer->fields())
        if (Field->getType()->getAsRecordDecl() == &Record)
          return Field;
    return nullptr;
  }

  void mention(SourceLocation Name, const ValueDecl *Member) {
    if (const auto *Indirect = dyn_cast_or_null<IndirectFieldDecl>(Member))
      Member = Indirect->getAnonField();
    const auto *Field = dyn_cast_or_null<FieldDecl>(Member);
    if (!Field || !Field->getIdentifier())
      return;
    uint64_t Offset = 0;
    const RecordDecl *Record = nullptr;
    for (const FieldDecl *Step = Field; Step; Step = holderOf(*Record)) {
      Record = Step->getParent();
      if (!isSound(Record))
        return;
      Offset += U.context().getFieldOffset(Step);
    }
    mention(Name, Record, Field->getName(), Offset);
  }

  void mention(SourceLocation Name, QualType Type) {
    if (!Type.isNull())
      mention(Name, Type->getAsRecordDecl());
  }

  void recordGaps(const RecordDecl &Record) {
    for (const Gap &Unused : arrangementOf(Record, U).gaps()) {
      SourceLocation Last = Record.getBraceRange().getBegin();
      for (const FieldDecl *Field : Record.fields())
        if (U.context().getFieldOffset(Field) < Unused.Offset)
          Last = Field->isAnonymousStructOrUnion()
                     ? Field->getType()->getAsRecordDecl()->getEndLoc()
                     : Field->getEndLoc();
      Last = U.sources().getExpansionRange(Last).getEnd();
      if (Location After = U.locate(Lexer::getLocForEndOfToken(
              Last, 0, U.sources(), U.context().getLangOpts())))
        U.record(WrittenGap{After, Unused.Offset, Unused.Size, Unused.IsTail});
    }
  }

  bool VisitRecordDecl(const RecordDecl *Record) override {
    mention(Record->getLocation(), Record->getDefinition());
    // An empty class has a byte that no order can save.
    if (isSound(Record) && !Record->field_empty())
      recordGaps(*Record);
    return true;
  }

  bool VisitFieldDecl(const FieldDecl *Field) override {
    mention(Field->getLocation(), Field);
    return true;
  }

  bool VisitTypedefNameDecl(const TypedefNameDecl *Typedef) override {
    mention(Typedef->getLocation(), Typedef->getUnderlyingType());
    return true;
  }

  bool VisitTypeLoc(TypeLoc Written) override {
    if (auto Tag = Written.getAs<TagTypeLoc>())
      mention(Tag.getNameLoc(), Written.getType());
    else if (auto Typedef = Written.getAs<TypedefTypeLoc>())
      mention(Typedef.getNameLoc(), Written.getType());
    else if (auto Using = Written.getAs<UsingTypeLoc>())
      mention(Using.getNameLoc(), Written.getType());
    else if (auto Instance = Written.getAs<TemplateSpecializationTypeLoc>())
      mention(Instance.getTemplateNameLoc(), Written.getType());
    return true;
  }

  bool VisitMemberExpr(const MemberExpr *Access) override {
    mention(Access->getMemberLoc(), Access->getMemberDecl());
    return true;
  }

  bool VisitDeclRefExpr(const DeclRefExpr *Name) override {
    mention(Name->getLocation(), Name->getDecl());
    return true;
  }

  bool VisitDesignatedInitExpr(const DesignatedInitExpr *Init) override {
    for (const DesignatedInitExpr::Designator &Step : Init->designators())
      if (Step.isFieldDesignator())
        mention(Step.getFieldLoc(), Step.getFieldDecl());
    return true;
  }

  bool VisitOffsetOfExpr(const OffsetOfExpr *Offset) override {
    for (unsigned Index = 0; Index < Offset->getNumComponents(); ++Index)
      if (const OffsetOfNode &Step = Offset->getComponent(Index);
          Step.getKind() == OffsetOfNode::Field)
        mention(Step.getEndLoc(), Step.getField());
    return true;
  }

  bool VisitCXXConstructorDecl(const CXXConstructorDecl *Constructor) override {
    for (const CXXCtorInitializer *Init : Constructor->inits())
      if (Init->isWritten())
        mention(Init->getMemberLocation(), Init->getAnyMember());
    return true;
  }

  Unit &U;
  bool WithHeaders;
  llvm::DenseMap<const RecordDecl *, RecordKey> Keys;
};

} // namespace

template <bool WithHeaders> static void registerSurvey(Inspection &I) {
  I.onEnd([](Unit &U) { MentionFinder Run(U, WithHeaders); });
}

const Check &mentionSurvey(bool WithHeaders) {
  static constexpr Check OfUserCode{"mentions", "", registerSurvey<true>};
  static constexpr Check OfMainFile{"main-mentions", "", registerSurvey<false>};
  return WithHeaders ? OfUserCode : OfMainFile;
}

static const MemberLayout *findMember(ArrayRef<MemberLayout> Members,
                                      const LayoutMention &Wanted) {
  for (const MemberLayout &Member : Members) {
    if (Member.Name == Wanted.Field && Member.Offset == Wanted.FieldOffset)
      return &Member;
    if (const MemberLayout *Inner = findMember(Member.Members, Wanted))
      return Inner;
  }
  return nullptr;
}

FileLayouts layoutsIn(const Summary &Facts, const SourceFile &File) {
  FileLayouts Result{surveyedRecords(Facts)};
  std::map<RecordKey, size_t> Indices;
  for (auto [Index, Report] : llvm::enumerate(Result.Records))
    Indices[keyOf(Report.Layout)] = Index;

  for (const LayoutMention &Each : Facts.all<LayoutMention>()) {
    auto Known = Indices.find(Each.Record);
    if (!Each.At || *Each.At.File != File || Known == Indices.end())
      continue;
    FileLayouts::Mention Found{Each.At.Offset, Each.Length, Known->second};
    if (!Each.Field.empty()) {
      const MemberLayout *Member = findMember(
          Result.Records[Found.Record].Layout.Declared.Members, Each);
      if (!Member)
        continue;
      Found.Member = *Member;
    }
    Result.Mentions.push_back(std::move(Found));
  }
  for (const WrittenGap &Each : Facts.all<WrittenGap>())
    if (*Each.After.File == File)
      Result.Gaps.emplace_back(Each.After.Offset,
                               Gap{Each.Offset, Each.Size, Each.IsTail});
  return Result;
}

} // namespace attrlint

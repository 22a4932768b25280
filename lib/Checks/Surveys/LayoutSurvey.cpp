//===- LayoutSurvey.cpp - The layouts of all records of a program ---------===//

#include "attrlint/Checks/LayoutSurvey.h"
#include "Inspection.h"
#include "SurveyedRecords.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Layouts.h"
#include "attrlint/Analysis/RecordShape.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"

using namespace clang;

namespace attrlint {
namespace {

struct SurveyedRecord {
  RecordLayout Layout;
  std::optional<RecordShape> Shape;

  auto operator<=>(const SurveyedRecord &) const = default;
};

struct Alias {
  RecordKey Record;
  std::string Name;

  auto operator<=>(const Alias &) const = default;
};

struct StaticObject {
  RecordKey Record;
  Location At;
  std::string Name;
  uint64_t Count = 0;

  auto operator<=>(const StaticObject &) const = default;
};

/// Matchers would skip the system headers.
class Survey final : public ConstDynamicRecursiveASTVisitor {
public:
  Survey(Unit &U, bool WithSystemHeaders)
      : U(U), WithSystemHeaders(WithSystemHeaders) {
    ShouldVisitTemplateInstantiations = true;
    TraverseDecl(U.context().getTranslationUnitDecl());
  }

private:
  bool TraverseDecl(const Decl *Node) override {
    if (Node && !WithSystemHeaders && !isa<LinkageSpecDecl>(Node) &&
        U.directives().isInSystemHeader(Node->getLocation()))
      return true;
    return ConstDynamicRecursiveASTVisitor::TraverseDecl(Node);
  }

  /// An unnamed member type is shown inside its parent.
  bool isListed(const RecordDecl *Record) const {
    return Record && hasLayout(*Record) && !Record->isLambda() &&
           !Record->isImplicit() &&
           (Record->hasNameForLinkage() ||
            !Record->getLexicalParent()->isRecord()) &&
           (WithSystemHeaders || U.isUserCode(Record->getLocation())) &&
           !U.errors().damages(Record->getSourceRange());
  }

  bool VisitRecordDecl(const RecordDecl *Record) override {
    if (isListed(Record))
      surveyRecord(*Record, U);
    return true;
  }

  bool VisitTypedefNameDecl(const TypedefNameDecl *Typedef) override {
    const RecordDecl *Record = Typedef->getUnderlyingType()->getAsRecordDecl();
    if (isListed(Record) && Record->getTypedefNameForAnonDecl() != Typedef &&
        Typedef->getDeclContext()->getRedeclContext()->isFileContext())
      U.record(Alias{keyOf(*Record, U), Typedef->getQualifiedNameAsString()});
    return true;
  }

  bool VisitVarDecl(const VarDecl *Variable) override {
    const RecordDecl *Record = recordHeldIn(Variable->getType());
    if (!Variable->hasGlobalStorage() || Variable->isTemplated() ||
        !isListed(Record) ||
        (Variable != Variable->getDefinition() &&
         Variable != Variable->getActingDefinition()))
      return true;
    if (RecordKey Key = keyOf(*Record, U); Key.Size != 0)
      U.record(StaticObject{
          Key, U.locate(Variable->getLocation()), Variable->getNameAsString(),
          sizeOf(Variable->getType(), U.context()) / Key.Size});
    return true;
  }

  Unit &U;
  bool WithSystemHeaders;
};

} // namespace

RecordKey keyOf(const RecordDecl &Record, Unit &U) {
  return {sizeOf(U.context().getCanonicalTagType(&Record), U.context()),
          U.locate(Record.getLocation()), U.nameOf(Record), targetOf(U)};
}

RecordKey keyOf(const RecordLayout &Layout) {
  return {Layout.Declared.Size, Layout.At, Layout.Name, Layout.Target};
}

void surveyRecord(const RecordDecl &Record, Unit &U) {
  RecordKey Key = keyOf(Record, U);
  // The typedef that names it may have an alignment of its own.
  const TypedefNameDecl *Typedef = Record.getTypedefNameForAnonDecl();
  uint64_t Alignment =
      Typedef && Typedef->getMaxAlignment() != 0
          ? Typedef->getMaxAlignment() / CHAR_BIT
          : alignmentOf(U.context().getCanonicalTagType(&Record), U.context());
  bool IsPacked = llvm::any_of(Record.fields(), [](const FieldDecl *Field) {
    return packingOf(*Field) != 0;
  });
  if (Key.At)
    U.record(SurveyedRecord{{Key.At, Key.Name, Key.Target, Alignment, IsPacked,
                             arrangementOf(Record, U, WithTypes::Yes)},
                            shapeOf(Record)});
}

const Check &layoutSurvey(bool WithSystemHeaders) {
  static constexpr Check OfAll{"layout", "", [](Inspection &I) {
                                 I.onEnd([](Unit &U) { Survey Run(U, true); });
                               }};
  static constexpr Check OfUserCode{
      "layout", "",
      [](Inspection &I) { I.onEnd([](Unit &U) { Survey Run(U, false); }); }};
  return WithSystemHeaders ? OfAll : OfUserCode;
}

static void shift(MemberLayout &Member, uint64_t Offset, uint64_t Alignment) {
  for (MemberLayout &Inner : Member.Members)
    shift(Inner, Inner.Offset - Member.Offset + Offset, Alignment);
  Member.Offset = Offset;
  Member.Has = llvm::MinAlign(Alignment, Offset / CHAR_BIT);
}

static std::optional<Arrangement> bestOf(const Arrangement &Declared,
                                         const RecordShape &Shape) {
  if (Shape.leastBytes() >= Declared.Size)
    return std::nullopt;
  FieldSequence Order = bestOrder(Shape);
  Arrangement Best{Shape.bytesIn(Order)};
  if (Best.Size >= Declared.Size)
    return std::nullopt;
  SmallVector<const MemberLayout *> Fields;
  for (const MemberLayout &Member : Declared.Members) {
    if (Member.Kind == MemberLayout::Role::Field ||
        Member.Kind == MemberLayout::Role::BitField)
      Fields.push_back(&Member);
    else
      Best.Members.push_back(Member);
  }
  for (auto [Index, Offset] : llvm::zip(Order, Shape.offsetsIn(Order)))
    shift(Best.Members.emplace_back(*Fields[Index]), Offset,
          Shape.Alignment / CHAR_BIT);
  return Best;
}

std::vector<RecordReport> surveyedRecords(const Summary &Facts) {
  std::map<RecordKey, RecordReport> Extras;
  for (const Alias &Each : Facts.all<Alias>())
    Extras[Each.Record].Aliases.push_back(Each.Name);
  for (const StaticObject &Each : Facts.all<StaticObject>())
    Extras[Each.Record].StaticCount += Each.Count;

  std::vector<RecordReport> Reports;
  for (const auto &[Layout, Shape] : Facts.all<SurveyedRecord>()) {
    if (!Reports.empty() && Reports.back().Layout == Layout)
      continue;
    RecordReport &Report = Reports.emplace_back(Extras[keyOf(Layout)]);
    Report.Layout = Layout;
    if (Shape)
      Report.Best = bestOf(Layout.Declared, *Shape);
  }
  llvm::sort(Reports, [](const RecordReport &A, const RecordReport &B) {
    if (A.totalSaved() != B.totalSaved())
      return A.totalSaved() > B.totalSaved();
    return std::tie(A.Layout.Name, A.Layout) <
           std::tie(B.Layout.Name, B.Layout);
  });
  return Reports;
}

} // namespace attrlint

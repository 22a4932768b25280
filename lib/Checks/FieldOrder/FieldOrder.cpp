//===- FieldOrder.cpp - attr-field-order ----------------------------------===//

#include "Inspection.h"
#include "Intent.h"
#include "attrlint/Analysis/Program.h"
#include "attrlint/Analysis/RecordShape.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace attrlint {

using checks::FieldOrder;

namespace {

/// One layout of a definition. Targets and instantiations may give it several.
struct Candidate {
  Location At;
  std::string Name;
  std::vector<std::string> FieldNames;
  RecordShape Shape;

  auto operator<=>(const Candidate &) const = default;
};

AST_MATCHER(RecordDecl, isWrittenStruct) {
  return Node.isCompleteDefinition() && !Node.isLambda() &&
         !Node.isImplicit() && !Node.isAnonymousStructOrUnion();
}

} // namespace

static void recordCandidate(Unit &U, const RecordDecl &Record) {
  std::optional<RecordShape> Shape = shapeOf(Record);
  const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
  const RecordDecl *Pattern =
      Class ? Class->getTemplateInstantiationPattern() : nullptr;
  // An instantiation that cannot shrink may still grow in another's best order.
  if (!Shape ||
      (!Pattern &&
       Shape->bytesIn(Shape->declaredOrder()) == Shape->leastBytes()) ||
      isLaidOutOnPurpose(Record) || U.errors().damages(Record.getSourceRange()))
    return;
  SourceLocation Loc = (Pattern ? Pattern : &Record)->getLocation();
  if (!U.isUserCode(Loc))
    return;
  Candidate Result{U.locate(Loc), U.nameOf(Record), {}, std::move(*Shape)};
  for (const FieldDecl *Field : Record.fields())
    Result.FieldNames.push_back(
        Field->isAnonymousStructOrUnion()
            ? format("({0})", U.nameOf(*Field->getType()->getAsRecordDecl()))
            : Field->getNameAsString());
  U.record(std::move(Result));
}

static void report(ArrayRef<const Candidate *> Layouts, Program &Linked) {
  for (const Candidate *Each : Layouts) {
    FieldSequence Order = bestOrder(Each->Shape);
    uint64_t Before = Each->Shape.bytesIn(Each->Shape.declaredOrder());
    uint64_t After = Each->Shape.bytesIn(Order);
    if (After == Before || llvm::any_of(Layouts, [&](const Candidate *Other) {
          return Other->FieldNames == Each->FieldNames &&
                 Other->Shape.bytesIn(Order) >
                     Other->Shape.bytesIn(Other->Shape.declaredOrder());
        }))
      continue;
    auto Names = llvm::map_range(
        Order, [&](unsigned I) -> StringRef { return Each->FieldNames[I]; });
    return Linked.report(
        FieldOrder
            .advice(Each->At,
                    format("'{0}' takes {1} bytes, and would take {2} in "
                           "another field order",
                           Each->Name, Before, After))
            .note(Each->At, "the order is: " + llvm::join(Names, ", ")));
  }
}

const Check checks::FieldOrder{
    "attr-field-order", "a struct that another field order makes smaller",
    [](Inspection &I) {
      I.onMatch<RecordDecl>(recordDecl(isWrittenStruct()), recordCandidate);
    },
    [](Program &Linked) {
      std::map<Location, SmallVector<const Candidate *, 1>> ByDefinition;
      for (const Candidate &Each : Linked.all<Candidate>())
        ByDefinition[Each.At].push_back(&Each);
      for (const auto &Layouts : llvm::make_second_range(ByDefinition))
        report(Layouts, Linked);
    }};

} // namespace attrlint

//===- FieldOrder.cpp - attr-field-order ----------------------------------===//
//
// Finds a struct that another field order makes smaller. In each unit, Structs
// picks those with padding, unless Intent says that it is meant. Then:
//
// - Declarations and Initializers record the text that must move with a field.
// - Contracts, Positions, Conversions, Evaluation and UnseenText record
//   hazards: code that depends on the order, and that cannot be rewritten.
//
// At the link step, Erasures adds the hazards of void pointers, this file picks
// the order, and Rewrite makes the edits.
//
//===----------------------------------------------------------------------===//

#include "Inspection.h"
#include "Structs.h"
#include "llvm/ADT/StringExtras.h"

namespace attrlint {

using checks::FieldOrder;

namespace {

/// All that the program says of one struct.
struct Dossier {
  const Hazard *find(Hazard::Effect Kind) const {
    auto Found =
        llvm::find_if(Hazards, [&](const Hazard &H) { return H.Kind == Kind; });
    return Found == Hazards.end() ? nullptr : &*Found;
  }
  void block(Location At, std::string Why) {
    Hazards.push_back({.Reason = {std::move(At), std::move(Why)}});
  }

  SmallVector<const Candidate *, 1> Layouts;
  std::vector<const Sequence *> Sequences;
  std::vector<Hazard> Hazards;
};

} // namespace

static uint64_t declaredBytes(const Candidate &Layout) {
  return Layout.Shape.bytesIn(Layout.Shape.declaredOrder());
}

/// Blocks the structs whose text, or whose copy, serves something else too.
static void findSharing(std::map<Location, Dossier> &Dossiers,
                        const Program &Linked) {
  std::map<Location, std::set<Location>> RecordsByList;
  for (const Sequence &Text : Linked.all<Sequence>())
    if (!Text.LacksBraces)
      RecordsByList[Text.At].insert(Text.Record);
  for (const OtherUse &Use : Linked.all<OtherUse>())
    RecordsByList[Use.At].emplace();
  for (const auto &[At, Records] : RecordsByList)
    for (const Location &Record : Records)
      if (auto Found = Dossiers.find(Record);
          Records.size() > 1 && Found != Dossiers.end())
        Found->second.block(At, "this list serves another type too");
  for (const DependentList &List : Linked.all<DependentList>())
    if (!RecordsByList.contains(List.At))
      Dossiers[List.Record].block(List.At,
                                  "this list in a template may initialise it");

  std::map<std::pair<StringRef, std::vector<std::string>>, Location> ByContent;
  for (const Candidate &Each : Linked.all<Candidate>()) {
    const Location &Twin =
        ByContent.try_emplace({Each.Name, Each.FieldNames}, Each.Record)
            .first->second;
    if (Twin.File != Each.Record.File &&
        !StringRef(Each.Name).starts_with("unnamed")) {
      Dossiers[Each.Record].block(Twin, "it is defined here too");
      Dossiers[Twin].block(Each.Record, "it is defined here too");
    }
  }
}

static std::map<Location, Dossier> gather(const Program &Linked) {
  std::map<Location, Dossier> Dossiers;
  for (const Candidate &Each : Linked.all<Candidate>())
    Dossiers[Each.Record].Layouts.push_back(&Each);
  for (const Sequence &Text : Linked.all<Sequence>())
    Dossiers[Text.Record].Sequences.push_back(&Text);
  for (const Hazard &Each : Linked.all<Hazard>())
    Dossiers[Each.Record].Hazards.push_back(Each);
  for (Hazard &Each : followPointers(Linked))
    Dossiers[Each.Record].Hazards.push_back(std::move(Each));
  findSharing(Dossiers, Linked);
  return Dossiers;
}

static bool isViolated(const Hazard &H, ArrayRef<unsigned> Order) {
  if (H.Kind == Hazard::Orders)
    return llvm::find(Order, H.Second) < llvm::find(Order, H.First);
  if (H.Kind == Hazard::FixesPrefix)
    return !llvm::equal(Order.take_front(H.First), llvm::seq(H.First));
  return H.Kind == Hazard::Blocks;
}

static FixOrRefusal planFix(const Dossier &Known, const Candidate &Layout,
                            ArrayRef<unsigned> Order, const Program &Linked) {
  for (const Hazard &Each : Known.Hazards)
    if (isViolated(Each, Order))
      return Each.Reason;
  if (Linked.all<TightLayout>().contains({Layout.Record}) ||
      llvm::any_of(Known.Layouts, [&](const Candidate *Other) {
        return Other->FieldNames != Layout.FieldNames;
      }))
    return Note{{}, "it has another layout in another file or instantiation"};
  bool IsPrivate = llvm::all_of(Known.Layouts,
                                [](auto *Each) { return Each->IsInMainFile; });
  if (!IsPrivate && !Linked.isWhole())
    return Note{{}, "files that were not analysed may depend on the order"};

  FixOrRefusal Result = rewrite(Known.Sequences, Order);
  if (Fix *Remedy = std::get_if<Fix>(&Result)) {
    Remedy->Title = "reorder the fields, and all that depends on their order";
    Remedy->Level = IsPrivate && !Known.find(Hazard::Exposes)
                        ? FixLevel::Safe
                        : FixLevel::Unsafe;
  }
  return Result;
}

static void report(const Dossier &Known, Program &Linked) {
  if (Known.find(Hazard::Silences))
    return;
  for (const Candidate *Layout : Known.Layouts) {
    FieldSequence Order =
        bestOrder(Layout->Shape, Known.find(Hazard::PinsFirst) ? 1 : 0);
    uint64_t Before = declaredBytes(*Layout),
             After = Layout->Shape.bytesIn(Order);
    if (Before - After < std::max(Layout->LeastSaving, 1U) ||
        llvm::any_of(
            Known.Layouts,
            [&](const Candidate *Other) {
              return Other->FieldNames == Layout->FieldNames &&
                     Other->Shape.bytesIn(Order) > declaredBytes(*Other);
            }))
      continue;
    auto Names = llvm::map_range(Order, [&](unsigned Index) -> StringRef {
      return Layout->FieldNames[Index];
    });
    return Linked.report(
        FieldOrder
            .advice(Layout->Record,
                    format("'{0}' takes {1} bytes, and would take {2} in "
                           "another field order",
                           Layout->Name, Before, After))
            .note(Layout->Record, "the order is: " + llvm::join(Names, ", "))
            .offer(planFix(Known, *Layout, Order, Linked)));
  }
}

static void examineAhead(Unit &U, ArrayRef<clang::Decl *> Finished) {
  for (const clang::Decl *Each : Finished)
    if (const auto *Record = dyn_cast<clang::RecordDecl>(Each);
        Record && Record->isCompleteDefinition() && Record->hasNameForLinkage())
      std::ignore =
          U.get<Structs>().heldIn(U.context().getCanonicalTagType(Record));
}

const Check checks::FieldOrder{
    .Name = "attr-field-order",
    .Headline = "a struct that another field order makes smaller",
    .Register =
        [](Inspection &I) {
          findContracts(I);
          findPositionUses(I);
          findConversions(I);
          findInitializers(I);
          findUnseenText(I);
          I.onEnd([](Unit &U) { U.get<Structs>().finish(); });
        },
    .Link =
        [](Program &Linked) {
          for (const auto &[Record, Known] : gather(Linked))
            report(Known, Linked);
        },
    .WorkAhead = examineAhead};

} // namespace attrlint

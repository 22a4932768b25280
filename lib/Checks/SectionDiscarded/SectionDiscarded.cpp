//===- SectionDiscarded.cpp - attr-section-discarded ----------------------===//
//
// Finds an object in a named section that is dropped or misplaced. Members
// records the objects, and this file judges them by the link flags and scripts.
//
// A named section serves one of two ends. It puts ordinary data in a special
// memory, and then dropping what nothing names is right. Or it hands a table
// to the hardware or to start-up code, and then nothing is meant to name it.
//
//===----------------------------------------------------------------------===//

#include "Link/SymbolTable.h"
#include "Members.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Core/Text.h"

namespace attrlint {

using checks::SectionDiscarded;

namespace {

using Members = ArrayRef<const SectionMember *>;

/// Judges the members of all sections that have one name.
class SectionJudge {
public:
  SectionJudge(Members All, Program &Linked)
      : All(All), Name(All.front()->Section), Linked(Linked),
        Table(Linked.get<SymbolTable>()) {
    for (const SectionMember *Each : All) {
      if (!isReferenced(*Each))
        continue;
      InUse.emplace(Each->At, Each->Name);
      IsOrdinaryMemory |= !Each->HasUsed && Each->Kind != SectionMember::Code;
    }
  }

  void run() {
    for (Members Rest = All; !Rest.empty();) {
      Members Own = Rest.take_while([&](const SectionMember *Each) {
        return Each->Source == Rest.front()->Source;
      });
      Rest = Rest.drop_front(Own.size());
      Flags = &Table.flagsFor(Own.front()->Source);
      Rules = Flags->rulesFor(Name, Own.front()->Source->Path);
      if (checkPlacement(Own))
        continue;
      checkAccess(Own);
      for (const SectionMember *Each : Own)
        if (isLostInCompiler(*Each))
          reportUnused(*Each);
      checkCollection(Own);
    }
  }

private:
  bool isReferenced(const SectionMember &Member) const {
    return Member.KeptBy == SectionMember::Reference ||
           (!Member.Symbol.empty() && Table.isReferenced(Member.Symbol));
  }

  /// A header's static, or a file built twice, may be used in another unit.
  bool isCertainlyUnused(const SectionMember &Member) const {
    if (InUse.contains({Member.At, Member.Name}))
      return false;
    if (!Member.Symbol.empty())
      return Table.seesWholeProgram(Member.Source);
    return Member.At.File == Member.Source || Table.seesAllFiles();
  }

  /// The linker defines these for a section that is named like an identifier.
  bool hasBounds() const {
    return llvm::any_of(ArrayRef<StringRef>{"__start_", "__stop_"},
                        [&](StringRef End) {
                          std::string Symbol = (End + Name).str();
                          return Table.isReferenced(Symbol) &&
                                 !Flags->Script.Assigned.contains(Symbol);
                        });
  }

  bool hasKeep() const {
    return llvm::any_of(Rules,
                        [](LinkFlags::Match M) { return M.Rule->IsKept; });
  }

  /// Whether the program wants Member although nothing names it.
  bool isMeantToStay(const SectionMember &Member) const {
    return Member.HasUsed || hasKeep() ||
           (Member.Kind != SectionMember::Code &&
            (hasBounds() || !IsOrdinaryMemory));
  }

  bool isLostInCompiler(const SectionMember &Member) const {
    return Member.KeptBy < SectionMember::Linkage && isMeantToStay(Member) &&
           isCertainlyUnused(Member);
  }

  void reportUnused(const SectionMember &Member) {
    Linked.report(
        SectionDiscarded
            .defect(Member.At,
                    format("nothing refers to '{0}', so {1} drops it from "
                           "section '{2}'; {3}",
                           Member.Name,
                           Member.Symbol.empty() ? "the compiler"
                                                 : "link-time optimisation",
                           Name,
                           Member.HasUnused
                               ? "'unused' only silences the warning, and it "
                                 "needs 'used'"
                               : "it needs 'used'"))
            .offer(
                makeFix(FixLevel::Safe, "mark it 'used'", {Member.AddUsed})));
  }

  /// One finding stands for the members that a unit has in the section.
  Finding describe(Members Affected, std::string Message) const {
    Finding Found =
        SectionDiscarded.defect(Affected.front()->At, std::move(Message));
    for (const SectionMember *Each : Affected.drop_front())
      Found.note(Each->At, format("'{0}' is in this section too", Each->Name));
    return Found;
  }

  /// Whether the script discards the section by its name, and by no accident.
  bool isDiscardedOnPurpose() const {
    return Name.contains("discard") ||
           (Rules.front().Rule->Sections == Name &&
            llvm::none_of(Rules, [](LinkFlags::Match M) {
              return M.Rule->IsKept && !M.Rule->discards();
            }));
  }

  std::string suggestSection() const {
    std::vector<StringRef> Known;
    for (const SectionRule &Rule : Flags->Script.Rules)
      if (StringRef Stem = StringRef(Rule.Sections).rtrim("*."); Stem != Name)
        Known.push_back(Stem);
    return didYouMean(Name, Known);
  }

  /// Whether the section is lost or misplaced, so that nothing else matters.
  bool checkPlacement(Members Own) {
    auto Present = llvm::filter_to_vector(Own, [&](const SectionMember *Each) {
      return Each->Linker != SectionMember::NotElf &&
             (Each->KeptBy >= SectionMember::Request || isReferenced(*Each) ||
              (Each->KeptBy == SectionMember::Linkage &&
               !Flags->CollectsSections));
    });
    if (!Rules.empty() && Rules.front().Rule->discards()) {
      if (Rules.front().IsCertain && !Present.empty() &&
          !isDiscardedOnPurpose())
        Linked.report(
            describe(Present,
                     format("the linker script discards section '{0}', "
                            "which holds '{1}'",
                            Name, Present.front()->Name))
                .note(Rules.front().Rule->At,
                      "this is the first pattern to match it"));
      return true;
    }
    // An orphan joins the output section of its name. Those with bounds, and
    // notes, are found wherever they land.
    if (!Flags->ReplacesDefaultScript || !Rules.empty() || Present.empty() ||
        Flags->Script.OutputSections.contains(Name.str()) ||
        Name.starts_with(".note") ||
        (!Name.contains('.') && (hasBounds() || !Table.seesAllFiles())))
      return false;
    Linked.report(describe(
        Present,
        format("the linker script does not place section '{0}', so the "
               "linker chooses where '{1}' goes{2}",
               Name, Present.front()->Name, suggestSection())));
    return true;
  }

  /// Those that ld or its default script keep.
  bool isKeptByDefault(const SectionMember &Member) const {
    StringRef Stem = Name.take_front(Name.find('.', 1));
    if (Stem == ".note")
      return true;
    return !Flags->ReplacesDefaultScript &&
           (Flags->HasOwnSpecs || Member.Linker != SectionMember::PlainElf ||
            isOneOf(Stem, {".init", ".fini", ".preinit_array", ".init_array",
                           ".fini_array", ".ctors", ".dtors", ".jcr",
                           ".eh_frame", ".interp"}));
  }

  /// The linker keeps or drops a unit's members together.
  void checkCollection(Members Own) {
    if (!Flags->CollectsSections || !Table.seesAllFiles() || hasKeep() ||
        Own.front()->Linker == SectionMember::NotElf ||
        isKeptByDefault(*Own.front()) ||
        (hasBounds() && !Flags->CollectsBoundedSections) ||
        llvm::any_of(Own, [&](const SectionMember *Each) {
          return Each->HasRetain || !isCertainlyUnused(*Each);
        }))
      return;
    auto Lost = llvm::filter_to_vector(Own, [&](const SectionMember *Each) {
      return Each->KeptBy >= SectionMember::Linkage && isMeantToStay(*Each);
    });
    if (Lost.empty())
      return;
    Finding Found = describe(
        Lost, format("nothing refers to '{0}', and no KEEP covers section "
                     "'{1}', so --gc-sections drops it",
                     Lost.front()->Name, Name));
    if (!Rules.empty())
      Found.note(Rules.front().Rule->At, "this pattern needs KEEP(...)");
    Linked.report(Found);
  }

  /// Whether the script puts the section in writable memory, if it says.
  std::optional<bool> isInWritableMemory() const {
    if (Rules.empty() || !Rules.front().IsCertain)
      return std::nullopt;
    const auto &Regions = Flags->Script.RegionIsWritable;
    auto Found = Regions.find(Rules.front().Rule->Region);
    return Found == Regions.end() ? std::nullopt : Found->second;
  }

  void checkAccess(Members Own) {
    auto IsConstant = [](const SectionMember *Each) {
      return Each->Kind == SectionMember::Constant;
    };
    std::optional<bool> IsWritable = isInWritableMemory();
    for (const SectionMember *Variable : Own) {
      if (Variable->Kind != SectionMember::Variable)
        continue;
      auto Report = [&](const SectionMember &Constant, StringRef Outcome) {
        Finding Found = SectionDiscarded.defect(
            Variable->At, format("writable '{0}' shares section '{1}' with "
                                 "const '{2}', {3}",
                                 Variable->Name, Name, Constant.Name, Outcome));
        Found.note(Constant.At, format("'{0}' is here", Constant.Name));
        if (IsWritable == false)
          Found.note(Rules.front().Rule->At,
                     format("the section goes to '{0}', which is not writable",
                            Rules.front().Rule->Region));
        Linked.report(Found);
      };
      if (const auto *Beside = llvm::find_if(Own, IsConstant);
          Beside != Own.end())
        return Report(**Beside, "which compilers reject");
      // The linker merges the two without harm, if the script wants them in RAM
      // or if nothing writes.
      bool IsHarmful =
          IsWritable
              ? !*IsWritable
              : (Variable->IsWritten || Table.isWritten(Variable->Symbol)) &&
                    Table.seesWholeProgram(Variable->Source);
      for (const SectionMember *Other : IsHarmful ? All : Members())
        if (IsConstant(Other) &&
            Table.linkTogether(Variable->Source, Other->Source))
          return Report(*Other, "and one section cannot suit both");
    }
  }

  Members All;
  StringRef Name;
  Program &Linked;
  const SymbolTable &Table;
  std::set<std::pair<Location, StringRef>> InUse;
  /// Code uses some object in it by name.
  bool IsOrdinaryMemory = false;
  /// For the unit at hand.
  const LinkFlags *Flags = nullptr;
  SmallVector<LinkFlags::Match> Rules;
};

} // namespace

static void link(Program &Linked) {
  // Bad link flags are an error even if no section needs them.
  Linked.get<SymbolTable>();
  auto All =
      llvm::to_vector(llvm::make_pointer_range(Linked.all<SectionMember>()));
  for (Members Rest = All; !Rest.empty();) {
    Members Alike = Rest.take_while([&](const SectionMember *Each) {
      return Each->Section == Rest.front()->Section;
    });
    Rest = Rest.drop_front(Alike.size());
    SectionJudge(Alike, Linked).run();
  }
}

const Check checks::SectionDiscarded{
    "attr-section-discarded",
    "an object in a named section that is dropped or misplaced",
    gatherSectionMembers,
    link,
    /*IsOnByDefault=*/true,
    /*NeedsMoreThanFacts=*/true};

} // namespace attrlint

//===- WeakSymbol.cpp - attr-weak-symbol ----------------------------------===//
//
// Finds an override that differs from the weak definition or misses it, weak
// definitions that compete, and a call of a weak function that nothing defines.
// WeakUses records what a unit assumes; Link/SymbolTable has the definitions.
//
//===----------------------------------------------------------------------===//

#include "Link/SymbolTable.h"
#include "WeakUses.h"
#include "attrlint/Core/Text.h"
#include "llvm/Support/Path.h"

namespace attrlint {

using checks::WeakSymbol;
using Entry = SymbolTable::Entry;

static const WeakAssumption *assumptionAbout(const Entry &Weak,
                                             WeakAssumption::Category What,
                                             const Program &Linked) {
  for (const WeakAssumption &Each :
       Linked.allWith(&WeakAssumption::Definition, Weak->At))
    if (Each.What == What)
      return &Each;
  return nullptr;
}

static void compareOverride(const Entry &Weak, const Entry &Strong,
                            Program &Linked) {
  SmallVector<Difference, 1> Differences = compare(Weak->Shape, Strong->Shape);
  if (Differences.empty()) {
    if (const auto *Read = assumptionAbout(Weak, WeakAssumption::Value, Linked))
      Linked.report(
          WeakSymbol
              .defect(Weak->At,
                      format("GCC folds the weak constant '{0}' into "
                             "this file, which so ignores the override",
                             Weak->Name))
              .note(Read->At, "it is read here; define the default in a file "
                              "that does not read it")
              .note(Strong->At, "the override is here"));
    return;
  }
  const Difference &First = Differences.front();
  const WeakAssumption *Reliance = nullptr;
  if (First.What == Difference::Length) {
    Reliance = assumptionAbout(Weak, WeakAssumption::Size, Linked);
    if (!Reliance && Strong->Shape.Size > Weak->Shape.Size)
      Reliance = assumptionAbout(Weak, WeakAssumption::Bound, Linked);
    // A string or a list with an end mark may have any length.
    if (!Reliance && (Weak->Shape.HasOpenLength || Strong->Shape.HasOpenLength))
      return;
  }
  Finding Found = WeakSymbol.defect(
      Strong->At,
      format("'{0}' {1}, but the weak definition that it replaces {2}",
             Strong->Name, First.Actual, First.Expected));
  Found.note(Weak->At, "the weak definition is here");
  if (Reliance)
    Found.note(Reliance->At, "the compiler assumes the weak one's length here");
  Linked.report(Found);
}

static bool compete(const Entry &A, const Entry &B, const SymbolTable &Table) {
  // Sources of one name are variants, for other boards or systems.
  return A.Source != B.Source && A->At != B->At && A->Content != B->Content &&
         Table.linkTogether(A.Source, B.Source) &&
         llvm::sys::path::filename(A.Source->Path) !=
             llvm::sys::path::filename(B.Source->Path);
}

/// Weak holds the definitions of a symbol that has no strong one.
static void checkCompetition(ArrayRef<Entry> Weak, Program &Linked) {
  const auto &Table = Linked.get<SymbolTable>();
  // One finding stands for all, at a header's `weak` if that is the cause.
  const Entry *Chosen = nullptr;
  SmallVector<Entry> Rivals;
  for (const Entry &Each : Weak) {
    if (Each->Shape.Kind == SymbolShape::Unknown || !Each->At ||
        (Chosen && !Each->WeakenedAt))
      continue;
    auto Others = llvm::filter_to_vector(
        Weak, [&](const Entry &Other) { return compete(Each, Other, Table); });
    if (Others.empty())
      continue;
    Chosen = &Each;
    Rivals.assign(Others.begin(), Others.end());
  }
  if (!Chosen)
    return;
  const DefinedSymbol &Own = *Chosen->Defined;
  Finding Found;
  if (Own.WeakenedAt)
    Found =
        WeakSymbol
            .defect(Own.WeakenedAt,
                    format("'weak' in this header makes the override of '{0}' "
                           "weak too, so the link order picks a definition",
                           Own.Name))
            .note(Own.At, "this definition is weak only through the header");
  else if (Table.seesWholeProgram(Chosen->Source) &&
           Table.isReferenced(Own.Symbol))
    Found = WeakSymbol.defect(
        Own.At, format("'{0}' has several weak definitions and no strong one, "
                       "so the link order picks one",
                       Own.Name));
  for (const Entry &Rival : Rivals)
    Found.note(Rival->At, "another weak definition is here");
  Linked.report(Found);
}

static void checkDefinitions(Program &Linked) {
  const auto &Table = Linked.get<SymbolTable>();
  for (const auto &[Symbol, Entries] : Table.all()) {
    auto Weak = llvm::filter_to_vector(Entries, [](const Entry &Each) {
      return Each->Binding == DefinedSymbol::Weak;
    });
    for (const Entry &Default : Weak)
      for (const Entry &Each : Entries)
        if (Each->isStrong() && Symbol != "main" &&
            Each.Source != Default.Source &&
            Table.linkTogether(Default.Source, Each.Source))
          compareOverride(Default, Each, Linked);
    if (Weak.size() > 1 && Table.seesAllFiles() &&
        !Table.hasStrongDefinition(Symbol))
      checkCompetition(Weak, Linked);
  }
}

static bool isMangled(const DefinedSymbol &Defined) {
  return StringRef(Defined.Symbol).starts_with("_Z");
}

/// Nothing refers to Unused, and its name is that of Weak but for letter case.
/// Empty unless it is meant as the override.
static std::string whyMissed(const DefinedSymbol &Unused,
                             const DefinedSymbol &Weak) {
  const SymbolShape &Shape = Unused.Shape;
  // What assembly leaves to C are handlers and hooks.
  bool Fits =
      Weak.Shape.Kind == SymbolShape::Unknown
          ? Shape.Kind == SymbolShape::Function &&
                (!Shape.Parameters || Shape.Parameters->empty())
          : llvm::all_of(compare(Weak.Shape, Shape), [](const auto &Each) {
              return Each.What == Difference::Length;
            });
  bool HasScope = Unused.Name != Unused.Identifier;
  if (isMangled(Weak) && !StringRef(Weak.Name).equals_insensitive(Unused.Name))
    return "";
  if (Unused.Identifier != Weak.Identifier)
    return Fits && (!HasScope || isMangled(Weak))
               ? "the names differ in letter case"
               : "";
  if (Unused.Binding == DefinedSymbol::Local)
    return Fits ? "it has internal linkage" : "";
  if (isMangled(Weak) && isMangled(Unused))
    return Unused.InHeader ? "" : "its parameters differ, so it is an overload";
  if (!Fits || (HasScope && Unused.InHeader))
    return "";
  if (isMangled(Weak))
    return "the weak one has C++ linkage";
  return isMangled(Unused) ? "it has C++ linkage" : "";
}

static FixOrRefusal offerCLinkage(const DefinedSymbol &Unused) {
  if (!Unused.CLinkage.empty())
    return Fix{FixLevel::Safe, "add extern \"C\"", Unused.CLinkage};
  if (Unused.InHeader)
    return Note{Unused.InHeader, "this declaration needs extern \"C\" too, and "
                                 "C files may read it"};
  return Note{{}, "extern \"C\" cannot stand where this declaration starts"};
}

/// The weak symbols that nothing overrides, by their names in lower case.
static llvm::StringMap<SmallVector<Entry, 1>> openDefaults(Program &Linked) {
  const auto &Table = Linked.get<SymbolTable>();
  llvm::StringMap<SmallVector<Entry, 1>> Open;
  auto Add = [&](const Entry &Each) {
    Open[StringRef(Each->Identifier).lower()].push_back(Each);
  };
  for (const auto &[Symbol, Entries] : Table.all())
    for (const Entry &Each : Entries)
      if (Each->Binding == DefinedSymbol::Weak &&
          !Table.hasStrongDefinition(Symbol))
        Add(Each);
  for (const WeakHook &Hook : Linked.all<WeakHook>())
    if (!Table.isDefined(Hook.Declared.Symbol))
      Add({&Hook.Declared, Hook.Source});
  Open.erase("");
  return Open;
}

/// The findings, by the symbol that each was meant to override.
static std::multimap<StringRef, Finding> findMissedOverrides(Program &Linked) {
  const auto &Table = Linked.get<SymbolTable>();
  llvm::StringMap<SmallVector<Entry, 1>> Open = openDefaults(Linked);
  std::multimap<StringRef, Finding> Missed;
  for (const ObjectFile &Object : Linked.all<ObjectFile>()) {
    for (const DefinedSymbol &Own : Object.Definitions) {
      auto Alike = Open.find(StringRef(Own.Identifier).lower());
      if (Alike == Open.end())
        continue;
      if (Own.Binding != DefinedSymbol::Local &&
          (Own.Binding != DefinedSymbol::Strong ||
           Table.isReferenced(Own.Symbol) ||
           llvm::any_of(Table.definitionsOf(Own.Symbol),
                        [](const Entry &Each) { return !Each->isStrong(); })))
        continue;
      for (const Entry &Weak : Alike->second) {
        // A header may offer the other name to code that we do not see.
        if (Own.InHeader && Own.Identifier != Weak->Identifier &&
            !Table.seesWholeProgram(Object.Source))
          continue;
        std::string Reason = whyMissed(Own, *Weak.Defined);
        if (Reason.empty() || !Table.linkTogether(Object.Source, Weak.Source))
          continue;
        Finding Found = WeakSymbol.defect(
            Own.At,
            format("'{0}' does not override the weak '{1}', because {2}",
                   Own.Name, Weak->Name, Reason));
        Found.note(Weak->At, "the weak symbol is here");
        if (Own.isStrong() && isMangled(Own) && Own.Identifier == Weak->Symbol)
          Found.offer(offerCLinkage(Own));
        Missed.emplace(Weak->Symbol, std::move(Found));
        break;
      }
    }
  }
  return Missed;
}

static bool mayRun(const UnguardedCall &Call, const SymbolTable &Table) {
  return isOneOf(Call.Caller, {"", "main", "_start", "Reset_Handler"}) ||
         Table.isReferenced(Call.Caller);
}

static bool mayBeTestedElsewhere(const UnguardedCall &Call,
                                 const Program &Linked) {
  return llvm::any_of(
      Linked.allWith(&DistantTest::Symbol, Call.Symbol),
      [&](const DistantTest &Test) { return Test.Owner != Call.Owner; });
}

static void link(Program &Linked) {
  const auto &Table = Linked.get<SymbolTable>();
  checkDefinitions(Linked);
  if (!Table.seesAllFiles())
    return;
  std::multimap<StringRef, Finding> Missed = findMissedOverrides(Linked);
  for (const UnguardedCall &Call : Linked.all<UnguardedCall>()) {
    if (Table.isDefined(Call.Symbol) || Table.isRequired(Call.Symbol) ||
        mayBeTestedElsewhere(Call, Linked) || !mayRun(Call, Table) ||
        !Table.seesWholeProgram(Call.Source))
      continue;
    if (auto Cause = Missed.find(Call.Symbol); Cause != Missed.end())
      Cause->second.note(Call.At, "so nothing defines what is called here");
    else
      Linked.report(
          WeakSymbol
              .defect(Call.At,
                      format("nothing defines the weak function '{0}', so {1}",
                             Call.Name,
                             Call.IsSkipped
                                 ? "the linker removes this call and its "
                                   "result is garbage"
                                 : "this call jumps to address 0"))
              .note(Call.Declaration, "it is declared here; test it for null, "
                                      "or give it a default"));
  }
  for (Finding &Found : llvm::make_second_range(Missed))
    Linked.report(std::move(Found));
}

const Check checks::WeakSymbol{
    "attr-weak-symbol",
    "a weak symbol that is undefined, ambiguous, or not overridden as meant",
    gatherWeakUses,
    link,
    /*IsOnByDefault=*/true,
    /*NeedsMoreThanFacts=*/true};

} // namespace attrlint

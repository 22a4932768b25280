//===- SymbolTable.cpp - The symbols of all objects, at the link step -----===//

#include "SymbolTable.h"
#include "attrlint/Analysis/Assembly.h"
#include "attrlint/Core/Paths.h"
#include "llvm/Support/Path.h"

namespace attrlint {

namespace path = llvm::sys::path;

SymbolTable::SymbolTable(Program &Linked) : SeesAllFiles(Linked.isWhole()) {
  for (const ObjectFile &Object : Linked.all<ObjectFile>())
    addObject(Object, Linked);
  addAssembly(Linked);
  for (const auto &[Text, Flags] : FlagsByText) {
    References.insert_range(Flags.Script.Referenced);
    FromScripts.insert_range(Flags.Script.Assigned);
    FromScripts.insert_range(Flags.Script.Provided);
  }
  auto IsMissing = [&](StringRef Symbol) {
    return definitionsOf(Symbol).empty() && !FromScripts.contains(Symbol);
  };
  LacksParts = isReferenced("main") && IsMissing("main");
  for (const ObjectFile &Object : Linked.all<ObjectFile>())
    LacksParts |= llvm::any_of(Object.Needs, IsMissing);
}

void SymbolTable::addObject(const ObjectFile &Object, Program &Linked) {
  for (const DefinedSymbol &Defined : Object.Definitions)
    if (Defined.Binding != DefinedSymbol::Local)
      Definitions[Defined.Symbol].push_back({&Defined, Object.Source});
  References.insert_range(Object.References);
  References.insert_range(Object.WeakReferences);
  Required.insert_range(Object.References);
  Writes.insert_range(Object.Writes);
  Objects[Object.Source] = &Object;
  // A compiler that reads its standard input has no file.
  if (!Object.Source)
    return;
  StringRef Path = Object.Source->Path;
  SourceNames.insert(path::stem(Path));
  if (Object.HasMain)
    Mains.insert(Path);

  Expected<const Settings &> Config = Linked.settings().forFile(Path);
  if (!Config)
    return Linked.fail(Config.takeError());
  auto [Known, IsNew] =
      FlagsByText.try_emplace({Config->LinkFlags, Config->LinkFolder});
  FlagsBySource[Object.Source] = &Known->second;
  if (IsNew)
    if (Error Problem = readLinkFlags(Config->LinkFlags, Config->LinkFolder)
                            .moveInto(Known->second))
      Linked.fail(failure("link flags: {0}", toString(std::move(Problem))));
}

void SymbolTable::addAssembly(const Program &Linked) {
  for (const AssemblyCode &Code : Linked.all<AssemblyCode>()) {
    SeesAllFiles &= Code.IsUnderstood;
    References.insert_range(Code.Mentions);
    if (Code.File)
      SourceNames.insert(path::stem(Code.File->Path));
    for (const AssemblySymbol &Symbol : Code.Definitions) {
      DefinedSymbol &Defined = FromAssembly.emplace_back(
          DefinedSymbol{Symbol.Name, Symbol.Name, Symbol.Name, Symbol.At});
      if (!Symbol.IsCertain || !Code.IsUnderstood)
        Defined.Binding = DefinedSymbol::Mergeable;
      else if (Symbol.IsWeak)
        Defined.Binding = DefinedSymbol::Weak;
      Definitions[Defined.Symbol].push_back({&Defined, Code.File});
    }
  }
}

ArrayRef<SymbolTable::Entry>
SymbolTable::definitionsOf(StringRef Symbol) const {
  auto Found = Definitions.find(Symbol);
  return Found == Definitions.end() ? ArrayRef<Entry>() : Found->second;
}

bool SymbolTable::isDefined(StringRef Symbol) const {
  return FromScripts.contains(Symbol) ||
         llvm::any_of(definitionsOf(Symbol), [](const Entry &Each) {
           return Each->Binding != DefinedSymbol::InlineOnly;
         });
}

bool SymbolTable::hasStrongDefinition(StringRef Symbol) const {
  // What may or may not be emitted could be strong.
  return llvm::any_of(definitionsOf(Symbol),
                      [](const Entry &Each) {
                        return Each->isStrong() ||
                               Each->Binding == DefinedSymbol::Mergeable;
                      }) ||
         llvm::any_of(FlagsByText, [&](const auto &Each) {
           return Each.second.Script.Assigned.contains(Symbol.str());
         });
}

const LinkFlags &SymbolTable::flagsFor(const FileRef &Source) const {
  static const LinkFlags None;
  auto Found = FlagsBySource.find(Source);
  return Found == FlagsBySource.end() ? None : *Found->second;
}

/// Whether File belongs to the toolchain, or is made from a file that we read.
bool SymbolTable::isKnownInput(StringRef File) const {
  if (!File.ends_with(".o") && !File.ends_with(".obj"))
    return isToolchainLibrary(File);
  StringRef Name = path::filename(File).split('.').first;
  return Name.starts_with("crt") || SourceNames.contains(Name);
}

bool SymbolTable::seesWholeProgram(const FileRef &Source) const {
  const LinkFlags &Flags = flagsFor(Source);
  // CMSIS names the entry of every Cortex-M program.
  bool HasEntry = !Mains.empty() || isDefined("_start") ||
                  isDefined("Reset_Handler") || Flags.NamesEntry ||
                  Flags.ReplacesDefaultScript;
  return SeesAllFiles && HasEntry && !LacksParts && !Flags.ExportsSymbols &&
         llvm::all_of(Flags.Script.Inputs,
                      [&](StringRef File) { return isKnownInput(File); });
}

bool SymbolTable::areRivals(const FileRef &A, const FileRef &B) const {
  auto First = Objects.find(A), Second = Objects.find(B);
  if (First == Objects.end())
    return Second != Objects.end() && areRivals(B, A);
  if (Second != Objects.end() &&
      First->second->Target != Second->second->Target)
    return true;
  // Two tentative definitions of an object may be merged.
  return llvm::any_of(
      First->second->Definitions, [&](const DefinedSymbol &Own) {
        return Own.Binding == DefinedSymbol::Strong &&
               Own.Shape.Kind == SymbolShape::Function &&
               llvm::any_of(definitionsOf(Own.Symbol), [&](const Entry &Other) {
                 return Other.Source == B && Other->isStrong();
               });
      });
}

/// The files with `main` in the nearest folder around Path that has any.
SmallVector<StringRef> SymbolTable::nearestMains(StringRef Path) const {
  SmallVector<StringRef> Nearest;
  for (; Nearest.empty() && !Path.empty(); Path = path::parent_path(Path))
    for (auto It = Mains.lower_bound(Path);
         It != Mains.end() && It->starts_with(Path); ++It)
      if (isWithin(*It, Path))
        Nearest.push_back(*It);
  return Nearest;
}

bool SymbolTable::linkTogether(const FileRef &A, const FileRef &B) const {
  if (A == B)
    return true;
  if (!A || !B || areRivals(A, B))
    return false;
  if (Mains.size() <= 1)
    return true;
  SmallVector<StringRef> OfA = nearestMains(A->Path),
                         OfB = nearestMains(B->Path);
  // A folder without a program of its own is a library for those around it.
  auto IsLibrary = [](StringRef Path, ArrayRef<StringRef> Around) {
    return llvm::none_of(Around, [&](StringRef Main) {
      return path::parent_path(Main) == path::parent_path(Path);
    });
  };
  auto Serves = [&](StringRef Path, ArrayRef<StringRef> Around,
                    ArrayRef<StringRef> Program) {
    return Program.size() == 1 && llvm::is_contained(Around, Program.front()) &&
           (Around.size() == 1 || IsLibrary(Path, Around));
  };
  return Serves(A->Path, OfA, OfB) || Serves(B->Path, OfB, OfA) ||
         (path::parent_path(A->Path) == path::parent_path(B->Path) &&
          IsLibrary(A->Path, OfA));
}

} // namespace attrlint

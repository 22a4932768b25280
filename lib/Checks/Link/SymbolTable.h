//===- SymbolTable.h - The symbols of all objects, at the link step -------===//
//
// A database does not say what is linked with what, and it may hold several
// programs or a part of one. Each answer here errs on the side of silence.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_CHECKS_LINK_SYMBOLTABLE_H
#define ATTRLINT_LIB_CHECKS_LINK_SYMBOLTABLE_H

#include "LinkFlags.h"
#include "ObjectFile.h"
#include "attrlint/Analysis/Program.h"
#include "llvm/ADT/StringSet.h"
#include <deque>

namespace attrlint {

class SymbolTable {
public:
  /// Makes the link step fail if link flags or a script cannot be read.
  explicit SymbolTable(Program &Linked);

  struct Entry {
    const DefinedSymbol *Defined;
    FileRef Source;

    const DefinedSymbol *operator->() const { return Defined; }
  };
  /// By symbol, without the local ones.
  const std::map<StringRef, SmallVector<Entry, 1>> &all() const {
    return Definitions;
  }
  ArrayRef<Entry> definitionsOf(StringRef Symbol) const;
  /// Also by a linker script.
  bool isDefined(StringRef Symbol) const;
  bool hasStrongDefinition(StringRef Symbol) const;
  /// By code, assembly, a linker script or an option.
  bool isReferenced(StringRef Symbol) const {
    return References.contains(Symbol);
  }
  /// Whether the link would fail if nothing defined Symbol.
  bool isRequired(StringRef Symbol) const { return Required.contains(Symbol); }
  bool isWritten(StringRef Symbol) const { return Writes.contains(Symbol); }

  /// Source is the file of an ObjectFile.
  const LinkFlags &flagsFor(const FileRef &Source) const;

  /// Whether every entry of the database was read and understood.
  bool seesAllFiles() const { return SeesAllFiles; }
  /// Whether, besides, those files and the system's libraries are the whole of
  /// the program that Source is in.
  bool seesWholeProgram(const FileRef &Source) const;

  /// Whether the objects of two sources are in one program, by all signs.
  bool linkTogether(const FileRef &A, const FileRef &B) const;

private:
  void addObject(const ObjectFile &Object, Program &Linked);
  void addAssembly(const Program &Linked);
  bool isKnownInput(StringRef File) const;
  bool areRivals(const FileRef &A, const FileRef &B) const;
  SmallVector<StringRef> nearestMains(StringRef Path) const;

  std::map<StringRef, SmallVector<Entry, 1>> Definitions;
  std::deque<DefinedSymbol> FromAssembly;
  llvm::StringSet<> References, Required, Writes, FromScripts, SourceNames;
  std::map<FileRef, const ObjectFile *> Objects;
  std::map<std::pair<std::string, std::string>, LinkFlags> FlagsByText;
  std::map<FileRef, const LinkFlags *> FlagsBySource;
  std::set<StringRef> Mains;
  bool SeesAllFiles, LacksParts = false;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_LINK_SYMBOLTABLE_H

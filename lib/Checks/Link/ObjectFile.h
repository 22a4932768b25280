//===- ObjectFile.h - What a unit gives to the linker, and asks of it -----===//

#ifndef ATTRLINT_LIB_CHECKS_LINK_OBJECTFILE_H
#define ATTRLINT_LIB_CHECKS_LINK_OBJECTFILE_H

#include "DefinedSymbol.h"
#include "Inspection.h"
#include "clang/AST/Mangle.h"

namespace attrlint {

struct ObjectFile {
  FileRef Source;
  /// The architecture and system.
  std::string Target;
  bool HasMain = false;
  /// Those that are local only if nothing refers to them.
  std::vector<DefinedSymbol> Definitions;
  std::set<std::string> References, WeakReferences;
  /// The functions that it calls, and that only the project can define.
  std::set<std::string> Needs;
  /// The objects that it assigns to.
  std::set<std::string> Writes;

  auto operator<=>(const ObjectFile &) const = default;
};

/// Records the unit's ObjectFile. For Inspection::share.
void gatherSymbols(Inspection &I);

class UnitSymbols {
public:
  explicit UnitSymbols(Unit &U);

  FileRef source() const { return Object.Source; }
  /// The linker's name. That of a `weakref` is its target.
  const std::string &symbolOf(const clang::ValueDecl &Declaration);

  /// Those outside functions and templates, aliases included. No inline
  /// function is among them unless C code can link to it.
  ArrayRef<const clang::DeclaratorDecl *> definitions() const {
    return Definitions;
  }
  /// Null if Alias is none, or if its target is not in this unit.
  const clang::DeclaratorDecl *targetOf(const clang::Decl &Alias);

  /// These two hold once all bodies are seen. A reference counts if it is in
  /// other code of this unit, in this configuration or perhaps in another.
  bool isReferenced(const clang::DeclaratorDecl &Definition);
  bool isWritten(const clang::VarDecl &Variable) const {
    return Written.contains(Variable.getCanonicalDecl());
  }

  /// Whether a library that the project does not name may define it.
  bool mayBeInLibrary(const clang::FunctionDecl &Function) const;

private:
  friend void gatherSymbols(Inspection &I);

  void findDefinitions();
  void see(const Body &Code);
  void see(const clang::Stmt &Node, const Body &Code);
  void seeAssembly(StringRef Text, clang::SourceLocation Loc);
  void refer(const clang::ValueDecl *Used, const clang::Decl *From);
  bool isNamedInUnseenCode(const clang::DeclaratorDecl &Definition);
  void finish();

  Unit &U;
  clang::ASTNameGenerator Mangler;
  std::map<const clang::Decl *, std::string> Symbols;
  std::vector<const clang::DeclaratorDecl *> Definitions;
  llvm::StringMap<const clang::DeclaratorDecl *> BySymbol;
  llvm::DenseSet<const clang::Decl *> Referenced, Written, Called;
  /// How often each identifier stands in the main file.
  std::optional<llvm::StringMap<unsigned>> WordCounts;
  std::set<std::string> AssemblyWords;
  ObjectFile Object;
};

/// The call whose callee Name is, or null.
const clang::CallExpr *callThrough(const clang::Expr &Name, const Body &Code);

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_LINK_OBJECTFILE_H

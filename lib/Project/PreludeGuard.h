//===- PreludeGuard.h - Whether a file can tell that it has a prelude -----===//
//
// A header of the prelude is "reached" once the file has included it, directly
// or not. Until then the file must neither use it nor prepare for it. If it
// does, the parse ends in an error.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_PROJECT_PRELUDEGUARD_H
#define ATTRLINT_LIB_PROJECT_PRELUDEGUARD_H

#include "attrlint/Analysis/Unit.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

namespace attrlint {

class PreludeGuard final : public clang::PPCallbacks {
public:
  explicit PreludeGuard(clang::CompilerInstance &Compiler)
      : Compiler(Compiler), SM(Compiler.getSourceManager()) {}

  /// What is read in between belongs to the prelude.
  void beginHeaders() { IsInPrelude = true; }
  void endHeaders();

  /// For the whole AST.
  void checkReferences(const Unit &Analysed);

private:
  struct References;

  struct Header {
    SmallVector<const clang::FileEntry *, 0> Includes;
    bool IsReached = false;
  };

  bool isUnreached(clang::SourceLocation Loc) const;
  void reach(const clang::FileEntry *File);
  bool isAsInPlainParse(const clang::IdentifierInfo &Macro) const;
  void noteUse(const clang::Token &Name);
  void noteChange(const clang::Token &Name, bool IsRedundant);

  void LexedFileChanged(clang::FileID ID, LexedFileChangeReason Reason,
                        clang::SrcMgr::CharacteristicKind Kind, clang::FileID,
                        clang::SourceLocation) override;
  void InclusionDirective(clang::SourceLocation HashLoc, const clang::Token &,
                          StringRef, bool, clang::CharSourceRange,
                          clang::OptionalFileEntryRef File, StringRef,
                          StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override;
  void MacroDefined(const clang::Token &Name,
                    const clang::MacroDirective *Directive) override;
  void MacroUndefined(const clang::Token &Name,
                      const clang::MacroDefinition &Macro,
                      const clang::MacroDirective *) override;
  void MacroExpands(const clang::Token &Name, const clang::MacroDefinition &,
                    clang::SourceRange, const clang::MacroArgs *) override {
    noteUse(Name);
  }
  void Defined(const clang::Token &Name, const clang::MacroDefinition &,
               clang::SourceRange) override {
    noteUse(Name);
  }
  void Ifdef(clang::SourceLocation, const clang::Token &Name,
             const clang::MacroDefinition &) override;
  void Ifndef(clang::SourceLocation, const clang::Token &Name,
              const clang::MacroDefinition &) override {
    noteUse(Name);
  }
  using PPCallbacks::Elifdef, PPCallbacks::Elifndef;
  void Elifdef(clang::SourceLocation, const clang::Token &Name,
               const clang::MacroDefinition &) override {
    noteUse(Name);
  }
  void Elifndef(clang::SourceLocation, const clang::Token &Name,
                const clang::MacroDefinition &) override {
    noteUse(Name);
  }

  clang::CompilerInstance &Compiler;
  const clang::SourceManager &SM;
  bool IsInPrelude = false;
  llvm::DenseMap<const clang::FileEntry *, Header> Headers;
  /// The identifiers that the prelude has read, and the macros that it defined.
  llvm::DenseSet<const clang::IdentifierInfo *> Words, OwnMacros;
  /// The file has changed a macro that the prelude may depend on.
  bool HasPrepared = false;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_PRELUDEGUARD_H

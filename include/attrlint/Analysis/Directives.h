//===- Directives.h - What the preprocessor chose and skipped -------------===//
//
// A parse shows one configuration. These records tell where another might read
// differently, so that checks neither advise nor edit what only holds in this.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_ANALYSIS_DIRECTIVES_H
#define ATTRLINT_ANALYSIS_DIRECTIVES_H

#include "attrlint/Core/LLVM.h"
#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/DenseMap.h"

namespace attrlint {

/// To Clang, an installed library is the user's own code if `-I` names its
/// folder, as pkg-config does. We count it among the system headers.
bool isInstalledHeader(StringRef Name, const clang::Preprocessor &PP);
bool isInstalledHeader(clang::FileID ID, const clang::Preprocessor &PP);

class Directives final : public clang::PPCallbacks {
public:
  /// PP owns the result.
  static Directives *listenTo(clang::Preprocessor &PP);

  /// The `#if` ... `#endif` groups that start in Range.
  ArrayRef<clang::SourceRange> conditionalsIn(clang::SourceRange Range) const;

  /// The branches that were not taken. The order of their files depends on how
  /// the parse was shared.
  ArrayRef<clang::SourceRange> skipped() const;
  ArrayRef<clang::SourceRange> skippedIn(clang::SourceRange Range) const;
  StringRef textOf(clang::SourceRange Skipped) const;

  /// Whether Name, which is defined at Loc, may be defined otherwise in another
  /// configuration: an `#if` around Loc tests it, or has it in another branch.
  bool hasOtherDefinition(StringRef Name, clang::SourceLocation Loc) const;

  /// Whether every unit that reads the file of Use has read Definition by then.
  bool isAlwaysRead(clang::SourceLocation Definition,
                    clang::SourceLocation Use) const;

  /// Whether a token that ends up at Loc passed through a macro that satisfies
  /// Test, which gets the macro's name and the place of its definition.
  bool passesThroughMacro(
      clang::SourceLocation Loc,
      llvm::function_ref<bool(StringRef, clang::SourceLocation)> Test) const;

  /// Installed headers too.
  bool isInSystemHeader(clang::SourceLocation Loc) const;
  /// Of the place where the lexer is.
  bool isReadingSystemHeader() const { return IsInSystemHeader; }

  /// How often the unit read the file of Loc.
  unsigned timesRead(clang::SourceLocation Loc) const;

  /// The macros that were defined to start with an attribute.
  ArrayRef<const clang::IdentifierInfo *> attributeMacros() const {
    return AttributeMacroNames;
  }

private:
  struct Inclusion {
    clang::SourceLocation Loc;
    const clang::FileEntry *File;
  };

  explicit Directives(clang::Preprocessor &PP);

  void MacroDefined(const clang::Token &Name,
                    const clang::MacroDirective *Directive) override;
  void Endif(clang::SourceLocation Loc, clang::SourceLocation IfLoc) override;
  void SourceRangeSkipped(clang::SourceRange Range,
                          clang::SourceLocation) override;
  void InclusionDirective(clang::SourceLocation HashLoc, const clang::Token &,
                          StringRef, bool, clang::CharSourceRange,
                          clang::OptionalFileEntryRef File, StringRef,
                          StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override;
  void LexedFileChanged(clang::FileID ID, LexedFileChangeReason Reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation) override;
  void FileChanged(clang::SourceLocation Loc, FileChangeReason,
                   clang::SrcMgr::CharacteristicKind Kind,
                   clang::FileID) override;
  bool isInstalled(clang::FileID ID) const;
  void sortOnce() const;

  clang::Preprocessor &PP;
  const clang::SourceManager &SM;
  mutable std::vector<clang::SourceRange> Conditionals, Skipped;
  mutable bool IsSorted = false;
  bool IsInSystemHeader = false, HasInstalled = false;
  mutable llvm::DenseMap<clang::FileID, bool> Installed;
  std::vector<const clang::IdentifierInfo *> AttributeMacroNames;
  /// By including file. The command line's are under null.
  llvm::DenseMap<const clang::FileEntry *, std::vector<Inclusion>> Inclusions;
  llvm::DenseMap<const clang::FileEntry *, unsigned> Readings;
  /// For a header and a file: where the header first includes that file,
  /// directly or not, if it does.
  mutable llvm::DenseMap<
      std::pair<const clang::FileEntry *, const clang::FileEntry *>,
      std::optional<unsigned>>
      FirstInclusion;
};

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_DIRECTIVES_H

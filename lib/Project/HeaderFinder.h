//===- HeaderFinder.h - Finding headers ahead of the preprocessor ---------===//
//
// Clang's own search would make what one file includes an input of each file
// that shares the parse. Replay checks that Clang finds the same file.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_PROJECT_HEADERFINDER_H
#define ATTRLINT_LIB_PROJECT_HEADERFINDER_H

#include "FileView.h"
#include "Prologue.h"
#include "clang/Lex/Preprocessor.h"

namespace attrlint {

/// A source, or a header as one way of searching finds it.
struct FoundFile {
  std::string Path;
  llvm::sys::fs::UniqueID Identity;
  StringRef Text;
  /// Where `#include_next` goes on. One that is found beside another inherits
  /// it.
  clang::ConstSearchDirIterator Folder = nullptr;
  clang::SrcMgr::CharacteristicKind Kind = clang::SrcMgr::C_User;
  /// Empty for a system header, which sees other macros.
  Prologue Start;
};

class HeaderFinder {
public:
  HeaderFinder(clang::Preprocessor &PP, FileView &Files)
      : PP(PP), Files(Files) {}

  /// Both return null if there is no such file.
  const FoundFile *open(StringRef Path,
                        clang::ConstSearchDirIterator Folder = nullptr);
  const FoundFile *find(const PrologueLine &Include, const FoundFile &From);

private:
  const FoundFile *search(StringRef Name, bool IsAngled, const FoundFile &From);

  clang::Preprocessor &PP;
  FileView &Files;
  std::map<std::pair<std::string, const clang::DirectoryLookup *>, FoundFile>
      Opened;
  llvm::DenseMap<const PrologueLine *, const FoundFile *> Searched;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_HEADERFINDER_H

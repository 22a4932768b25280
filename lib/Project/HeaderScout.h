//===- HeaderScout.h - Finding headers ahead of the preprocessor ----------===//
//
// Clang's own search would make what one file includes an input of each file
// that shares the parse. Replay checks the outcome against Clang's.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_PROJECT_HEADERSCOUT_H
#define ATTRLINT_LIB_PROJECT_HEADERSCOUT_H

#include "FileView.h"
#include "Prologue.h"
#include "clang/Lex/Preprocessor.h"

namespace attrlint {

/// A source, or a header as one way of searching finds it.
struct ScoutedFile {
  std::string Path;
  llvm::sys::fs::UniqueID Identity;
  StringRef Text;
  /// Where `#include_next` goes on. One that is found beside another inherits
  /// it.
  clang::ConstSearchDirIterator Folder = nullptr;
  clang::SrcMgr::CharacteristicKind Kind = clang::SrcMgr::C_User;
  /// Empty for a system header.
  Prologue Start;
};

class HeaderScout {
public:
  HeaderScout(clang::Preprocessor &PP, FileView &Files)
      : PP(PP), Files(Files) {}

  /// Both return null if there is no such file.
  const ScoutedFile *open(StringRef Path,
                          clang::ConstSearchDirIterator Folder = nullptr);
  const ScoutedFile *find(const Directive &Include, const ScoutedFile &From);

private:
  const ScoutedFile *search(StringRef Name, bool IsAngled,
                            const ScoutedFile &From);

  clang::Preprocessor &PP;
  FileView &Files;
  std::map<std::pair<std::string, const clang::DirectoryLookup *>, ScoutedFile>
      Opened;
  llvm::DenseMap<const Directive *, const ScoutedFile *> Searched;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_HEADERSCOUT_H

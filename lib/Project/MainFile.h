//===- MainFile.h - Changing the text of a file that is being parsed ------===//
//
// A process that has parsed the start of a file can fork, and each copy can go
// on with another text. Unlike a precompiled header, that keeps all that the
// checks have gathered, so the result is that of a plain parse.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_PROJECT_MAINFILE_H
#define ATTRLINT_LIB_PROJECT_MAINFILE_H

#include "attrlint/Core/LLVM.h"
#include "clang/Frontend/CompilerInstance.h"

namespace attrlint {

class MainFile {
public:
  /// Sets aside locations for a text of Capacity bytes. The preprocessor must
  /// not have started.
  MainFile(clang::CompilerInstance &Compiler, size_t Capacity);

  /// How far the lexer is, if it is in the main file and outside any macro.
  std::optional<unsigned> offset() const;
  clang::SourceLocation start() const {
    return SM.getLocForStartOfFile(SM.getMainFileID());
  }
  bool fits(size_t Size) const { return Size <= Capacity; }

  /// From here on, the main file is File.
  void become(clang::FileEntryRef File);
  /// Text must outlive the parse.
  void replaceText(StringRef Text);
  /// Has the lexer, which is in the main file, go on at Offset of the new text.
  void resumeAt(unsigned Offset);

  /// For a forked process, which would copy each page that it frees.
  void leakAtEnd() { Compiler.getFrontendOpts().DisableFree = true; }

private:
  clang::CompilerInstance &Compiler;
  clang::SourceManager &SM;
  size_t Capacity;
};

/// Has the current file read from its start, as Text. That must outlive the
/// parse, and end in a null character.
void restartLexer(clang::Preprocessor &PP, StringRef Text);

/// Has a copy of Text read as if it were included at From. Returns its start.
clang::SourceLocation enterText(StringRef Text,
                                clang::SrcMgr::CharacteristicKind Kind,
                                clang::Preprocessor &PP,
                                clang::SourceLocation From);

/// Fails a parse that may differ from a plain one, so that it is done again.
/// Clang reads no further header after this, and instantiates nothing.
void giveUpShortcut(clang::Preprocessor &PP);

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_MAINFILE_H

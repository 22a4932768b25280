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
  bool fits(size_t Size) const { return Size <= Capacity; }

  /// From here on, the main file is File.
  void become(clang::FileEntryRef File);
  /// Text must outlive the parse.
  void replaceText(StringRef Text);
  /// Has the lexer, which is in the main file, go on at Offset of the new text.
  void resumeAt(unsigned Offset, bool IsAtStartOfLine = false);

  /// For a forked process, which would copy each page that it frees.
  void leakAtEnd() { Compiler.getFrontendOpts().DisableFree = true; }

private:
  clang::CompilerInstance &Compiler;
  clang::SourceManager &SM;
  size_t Capacity;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_MAINFILE_H

//===- Parser.h - Parsing one file, in a worker ---------------------------===//

#ifndef ATTRLINT_LIB_PROJECT_PARSER_H
#define ATTRLINT_LIB_PROJECT_PARSER_H

#include "FileView.h"
#include "attrlint/Engine/Engine.h"
#include "attrlint/Engine/InertBodies.h"

namespace clang {
class CompilerInstance;
class CompilerInvocation;
class DiagnosticConsumer;
} // namespace clang

namespace attrlint {

/// Changes what a parse reads while it is under way.
class Steering {
public:
  virtual ~Steering() = default;
  /// Before the first token.
  virtual void begin(clang::CompilerInstance &Compiler,
                     UnitOptions &Options) = 0;
  /// After the checks, while the AST is there.
  virtual void end(const Unit &) {}
};

struct Reading {
  /// Shows Clang's own version to the project's files, not that of its GCC.
  bool IsAsClang = false;
  bool IsLazy = true;
};

struct Attempt {
  Parsed Result;
  Reading Manner;
  /// An error came after the last token, so a late body may be to blame.
  bool HasLateError = false;
  /// How often the file asks for packing. Set if two manners may be compared.
  size_t Packing = 0;
};

/// Keeps what one parse can pass to the next.
class FileParser {
public:
  explicit FileParser(UnsavedTexts Unsaved = {}) : Files(std::move(Unsaved)) {}

  FileView &files() { return Files; }
  /// All parses with How will be of one file.
  void expectRepeats(const Setup &How) { Inert[How.Dialect].Needed.emplace(); }

  /// There will be one parse with How.
  void expectOne(const Setup &How) { Inert[How.Dialect].IsForOneUnit = true; }

  /// Path is that of the main file, as the command would name it.
  Attempt attempt(const Setup &How, StringRef Path, Reading Manner,
                  Steering *Steer = nullptr);
  /// Tries each manner that may get by the errors. If none does, the result
  /// names the manner that had the fewest.
  Attempt parse(const Setup &How, StringRef Path);

private:
  Attempt attemptSoundly(const Setup &How, StringRef Path, bool IsAsClang);

  FileView Files;
  /// By dialect.
  std::map<uint64_t, InertBodies> Inert;
};

std::vector<const Check *> checksOf(const Setup &How);
void readArguments(const Setup &How, clang::CompilerInvocation &Invocation,
                   clang::DiagnosticConsumer &Errors);

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_PARSER_H

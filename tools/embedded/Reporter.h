//===- Reporter.h - The engine inside another program's parse -------------===//

#ifndef ATTRLINT_TOOLS_EMBEDDED_REPORTER_H
#define ATTRLINT_TOOLS_EMBEDDED_REPORTER_H

#include "attrlint/Engine/Engine.h"
#include "attrlint/Output/Fixes.h"
#include "clang/Frontend/CompilerInstance.h"

namespace attrlint {

/// Turns findings into the diagnostics of a host. Tools apply the hints of a
/// warning, so only safe fixes go there, and the others go on a note.
class Reporter {
public:
  explicit Reporter(clang::CompilerInstance &Compiler) : Compiler(Compiler) {}
  virtual ~Reporter() = default;

  clang::CompilerInstance &compiler() const { return Compiler; }

  void report(ArrayRef<Finding> Findings, const Unit &Analysed);
  virtual void reportError(StringRef Message) = 0;

protected:
  /// Each gives the diagnostic its text.
  virtual clang::DiagnosticBuilder startWarning(const Finding &Found,
                                                clang::SourceLocation At) = 0;
  virtual clang::DiagnosticBuilder
  startNote(const Finding &Found, clang::SourceLocation At, StringRef Text) = 0;

  /// Whether the host will certainly show a warning there.
  virtual bool shows(clang::SourceLocation At) const { return true; }
  /// The hints for the warning of each finding that Plan fixes.
  virtual std::vector<std::vector<Edit>>
  hintsFor(const FixPlan &Plan) const = 0;
  virtual bool putsHintsOnNote(const Fix &Remedy) const { return true; }
  /// Where the hint for E goes, which is at At. Invalid if it is to be left
  /// out.
  virtual clang::SourceLocation
  placeHint(const Edit &E, clang::SourceLocation At, bool IsOnNote) {
    return At;
  }

private:
  void addHints(const clang::DiagnosticBuilder &Builder, ArrayRef<Edit> Edits,
                bool IsOnNote);
  clang::SourceLocation restore(const Location &At) const;

  clang::CompilerInstance &Compiler;
  llvm::StringMap<clang::FileID> Files;
};

/// Analyses the file that the compiler of Output is about to parse. A problem
/// is reported, and gives a consumer that does nothing.
std::unique_ptr<clang::ASTConsumer>
embedAnalyzer(const std::shared_ptr<Reporter> &Output,
              const SettingsProvider::Overrides &Given);

} // namespace attrlint

#endif // ATTRLINT_TOOLS_EMBEDDED_REPORTER_H

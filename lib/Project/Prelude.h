//===- Prelude.h - Parsing the C++ library's headers once -----------------===//
//
// Most of a C++ file's parse goes into the standard headers, which files
// include in all orders. So a worker parses those that the project uses ahead
// of any file, and forks for each job. The standard allows any of them to
// include any other, and PreludeGuard finds the files that could tell the
// difference.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_PROJECT_PRELUDE_H
#define ATTRLINT_LIB_PROJECT_PRELUDE_H

#include "CommandSwitch.h"
#include "Parser.h"
#include "PreludeGuard.h"
#include "llvm/ADT/StringSet.h"
#include <variant>

namespace attrlint {

class Prelude final : public Steering {
public:
  /// More headers to parse, or else the setup with which to go on to the main
  /// file. That is null if there is no such file.
  using Sequel = std::variant<std::vector<std::string>, const Setup *>;
  /// Is called when the headers so far are parsed.
  using Pause = std::function<Sequel(const Prelude &)>;

  /// Rest steers the main file.
  Prelude(Steering &Rest, Pause OnPause)
      : Rest(Rest), OnPause(std::move(OnPause)) {}

  /// Those of Wanted that are not parsed yet, if there is room for more.
  std::vector<std::string> lacking(ArrayRef<std::string> Wanted) const;

  void begin(clang::CompilerInstance &Compiler, UnitOptions &Options) override;
  void end(const Unit &Analysed) override {
    Rest.end(Analysed);
    Guard->checkReferences(Analysed);
  }

private:
  struct Stop;

  void pause(clang::Preprocessor &PP, clang::SourceLocation Loc);

  Steering &Rest;
  Pause OnPause;
  clang::ASTContext *Context = nullptr;
  /// Both are owned by the preprocessor.
  PreludeGuard *Guard = nullptr;
  CommandSwitch *Switch = nullptr;
  llvm::StringSet<> Parsed;
  unsigned PausesLeft = 200;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_PRELUDE_H

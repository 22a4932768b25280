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

#include "Parser.h"
#include "PreludeGuard.h"
#include "llvm/ADT/StringSet.h"

namespace attrlint {

class Prelude final : public Steering {
public:
  /// Is called when the headers so far are parsed. It returns more to parse,
  /// or nothing to go on to the main file.
  using Pause = std::function<std::vector<std::string>(const Prelude &)>;

  /// Rest steers the main file.
  Prelude(Steering &Rest, Pause OnPause)
      : Rest(Rest), OnPause(std::move(OnPause)) {}

  /// Those of Wanted that are not parsed yet, if there is room for more.
  std::vector<std::string> lacking(ArrayRef<std::string> Wanted) const;
  /// After the parse: whether it is as good as one without a prelude.
  bool wasUnnoticed() const { return IsUnnoticed; }

  void begin(clang::CompilerInstance &Compiler, UnitOptions &Options) override;
  void end() override { IsUnnoticed = Guard->isUnnoticed(); }

private:
  struct Stop;

  void pause(clang::Preprocessor &PP, clang::SourceLocation Loc);

  Steering &Rest;
  Pause OnPause;
  /// Owned by the preprocessor.
  PreludeGuard *Guard = nullptr;
  llvm::StringSet<> Parsed;
  unsigned PausesLeft = 200;
  bool IsUnnoticed = false;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_PRELUDE_H

//===- Options.h - The command line ---------------------------------------===//

#ifndef ATTRLINT_TOOLS_ATTRLINT_OPTIONS_H
#define ATTRLINT_TOOLS_ATTRLINT_OPTIONS_H

#include "attrlint/Core/Settings.h"
#include "attrlint/Project/Project.h"
#include <optional>

namespace attrlint {

enum class OutputFormat : uint8_t { Text, Json, Html };

struct Options {
  enum class Action : uint8_t { Check, Layout, Explain, Help, Version };
  Action Wanted = Action::Check;
  /// Paths to report on, files to check, types to show, or the check to
  /// explain.
  std::vector<std::string> Operands;
  /// What follows `--`, if that was given.
  std::optional<std::vector<std::string>> CompileFlags;

  std::string BuildFolder;
  SettingsProvider::Overrides Overrides;
  ProjectOptions Project;
  OutputFormat Format = OutputFormat::Text;
  /// In bytes.
  unsigned CacheLine = 64;
  bool AppliesFixes = false;
  bool PrintsDiff = false;
  bool AllowsUnsafeFixes = false;
  bool ExitsZero = false;
};

/// Arguments do not include the program's name.
Expected<Options> parseOptions(ArrayRef<const char *> Arguments);

void printHelp(llvm::raw_ostream &OS);

} // namespace attrlint

#endif // ATTRLINT_TOOLS_ATTRLINT_OPTIONS_H

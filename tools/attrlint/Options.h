//===- Options.h - The command line ---------------------------------------===//

#ifndef ATTRLINT_TOOLS_ATTRLINT_OPTIONS_H
#define ATTRLINT_TOOLS_ATTRLINT_OPTIONS_H

#include "attrlint/Core/Finding.h"
#include "attrlint/Core/Settings.h"
#include "attrlint/Project/Project.h"
#include <optional>

namespace attrlint {

enum class OutputFormat : uint8_t { Text, Json, Sarif, GitHub, Html };

struct Options {
  enum class Action : uint8_t {
    Check,
    Layout,
    Explain,
    Lsp,
    DumpConfig,
    PluginPath,
    TidyPath,
    ManPage,
    Completion,
    Help,
    Version
  };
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
  bool FillsShard = false;
  bool PrintsStatistics = false;
  bool ReportsUnusedSuppressions = false;
  /// Paths of files.
  std::string Baseline, NewBaseline, ExportedFixes;
  std::string Shell;

  FixLevel boldestFix() const {
    return AllowsUnsafeFixes ? FixLevel::Unsafe : FixLevel::Safe;
  }
};

struct Subcommand {
  /// Empty for a way to run the checks.
  llvm::StringLiteral Name;
  llvm::StringLiteral Operands;
  llvm::StringLiteral Help;
  Options::Action Wanted;
};

struct Option {
  llvm::StringLiteral Name;
  /// Empty if the option takes no value. `a|b` allows just those.
  llvm::StringLiteral ValueName;
  llvm::StringLiteral Help;
  /// False if the value is invalid.
  bool (*Apply)(Options &, StringRef Value);

  bool isLong() const { return Name.starts_with("--"); }
  SmallVector<StringRef> choices() const;
};

ArrayRef<Subcommand> allSubcommands();
ArrayRef<Option> allOptions();

/// Arguments do not include the program's name.
Expected<Options> parseOptions(ArrayRef<const char *> Arguments);

} // namespace attrlint

#endif // ATTRLINT_TOOLS_ATTRLINT_OPTIONS_H

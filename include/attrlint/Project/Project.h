//===- Project.h - Analysing every file of a database ---------------------===//

#ifndef ATTRLINT_PROJECT_PROJECT_H
#define ATTRLINT_PROJECT_PROJECT_H

#include "attrlint/Core/Settings.h"
#include "attrlint/Core/Summary.h"
#include "attrlint/Core/UnsavedFiles.h"
#include "attrlint/Project/Database.h"
#include "llvm/ADT/StringSet.h"
#include <functional>

namespace attrlint {

struct Check;

struct ProjectOptions {
  /// Zero stands for all cores.
  unsigned Jobs = 0;
  std::vector<std::string> ExtraArguments;
  /// Globs for compilers that may be run although they are not trusted.
  std::vector<std::string> QueryDrivers;
  /// Runs in place of the checks that the settings enable.
  const Check *Only = nullptr;
  UnsavedFiles Unsaved;
  /// Asked before each file. Once it says yes, the run ends with an error.
  std::function<bool()> IsCancelled;
  /// Called before each file and once at the end, by one thread at a time.
  std::function<void(size_t Done, size_t Total, StringRef File)> OnProgress;
};

/// A file that was not analysed, or only in part.
struct FileFailure {
  std::string File;
  std::string Reason;
  /// Clang's errors, if they are the reason.
  std::vector<std::string> Details;

  auto operator<=>(const FileFailure &) const = default;
};

struct ProjectAnalysis {
  Summary Facts;
  /// Sources and headers: absolute, with links resolved.
  llvm::StringSet<> FilesRead;
  /// Sorted.
  std::vector<FileFailure> Failures;
};

/// One file's failure does not stop the others. An error means that the run
/// could not start.
Expected<ProjectAnalysis> analyzeProject(const Database &Project,
                                         SettingsProvider &Provider,
                                         const ProjectOptions &Options);

} // namespace attrlint

#endif // ATTRLINT_PROJECT_PROJECT_H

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
  bool IgnoresCache = false;
  /// If it is empty, the cache lies beside the database, if there is one.
  std::string CacheFolder;
  /// Takes only every Shards-th command, from the one with the index Shard.
  unsigned Shard = 0, Shards = 1;
  /// Parses all of each file, by itself. That only takes longer.
  bool IsPlain = false;
  /// Asked between files, by any thread. Once it says yes, the run ends with an
  /// error.
  std::function<bool()> IsCancelled;
  /// Called at the start and after each file, by one thread at a time.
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
  /// How many files the cache did not have, and how many of those were parsed
  /// again because a worker crashed.
  size_t ParsedCount = 0, RetriedCount = 0;
  /// Why something could not be stored in the cache.
  std::string CacheProblem;
};

/// One file's failure does not stop the others. An error means that the run
/// could not start.
Expected<ProjectAnalysis> analyzeProject(const Database &Project,
                                         SettingsProvider &Provider,
                                         const ProjectOptions &Options);

} // namespace attrlint

#endif // ATTRLINT_PROJECT_PROJECT_H

//===- Workspace.h - The databases and settings of the open files ---------===//

#ifndef ATTRLINT_LIB_SERVER_WORKSPACE_H
#define ATTRLINT_LIB_SERVER_WORKSPACE_H

#include "FileStamps.h"
#include "attrlint/Project/EditedFiles.h"
#include "attrlint/Server/Server.h"
#include <atomic>
#include <map>

namespace attrlint {

/// Counts the changes to any text, in the editor or on disk.
using Revision = uint64_t;

/// What the command line would have reported at one revision.
struct ProgramResult {
  Revision At = 0;
  std::vector<Finding> Findings;
  llvm::StringSet<> FilesRead;
  std::vector<FileFailure> Failures;
  /// Why there is no result, if there is none.
  std::string Problem;
};

/// One database with the settings, or the files that have no database. The
/// background thread uses only the first four members.
struct Build {
  Database Project;
  ProjectOptions Options;
  std::unique_ptr<SettingsProvider> Provider;
  /// Its database or settings have changed, or the server is ending.
  std::atomic<bool> IsRetired = false;

  std::unique_ptr<EditedFiles> Edited;
  std::optional<ProgramResult> Whole;

  bool hasDatabase() const { return !Project.Commands.empty(); }
};

class Workspace {
public:
  explicit Workspace(const ServerOptions &Options) : Options(Options) {}

  /// Databases are looked for in these folders, and nothing in them is ever
  /// run.
  void addFolders(ArrayRef<std::string> Added);

  /// Path is absolute.
  Expected<std::shared_ptr<Build>> buildFor(StringRef Path);
  /// Watches the places where the settings of the file Path could be.
  void watchSettingsOf(StringRef Path);

  /// Whether a database or settings have changed since the last call.
  bool takeChange() { return !Configuration.takeChanged().empty(); }
  void retireBuilds();

private:
  std::string findDatabase(StringRef Path);
  Expected<std::shared_ptr<Build>> load(StringRef DatabasePath);

  const ServerOptions &Options;
  std::vector<std::string> Folders;
  FileStamps Configuration;
  /// By the path of the database, or by none.
  std::map<std::string, std::shared_ptr<Build>> Builds;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_SERVER_WORKSPACE_H

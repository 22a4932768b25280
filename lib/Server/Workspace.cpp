//===- Workspace.cpp - The databases and settings of the open files -------===//

#include "Workspace.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"

namespace attrlint {

namespace path = llvm::sys::path;

void Workspace::addFolders(ArrayRef<std::string> Added) {
  llvm::append_range(Folders, Added);
}

void Workspace::retireBuilds() {
  for (const auto &[Path, Each] : Builds)
    Each->IsRetired = true;
  Builds.clear();
}

void Workspace::watchSettingsOf(StringRef Path) {
  if (!Options.Overrides.File.empty())
    return Configuration.watch(Options.Overrides.File);
  while (!(Path = path::parent_path(Path)).empty())
    Configuration.watch((Path.rtrim('/') + "/.attrlint.yaml").str());
}

std::string Workspace::findDatabase(StringRef Path) {
  if (Options.CompileFlags)
    return "";
  if (!Options.BuildFolder.empty()) {
    // The folder may be yet to come.
    Configuration.watch(Options.BuildFolder + "/" + DatabaseName.str());
    if (!llvm::sys::fs::is_directory(Options.BuildFolder))
      Configuration.watch(Options.BuildFolder);
    return Options.BuildFolder;
  }
  // A file outside the opened folders may still belong to their build.
  SmallVector<StringRef> Starts{path::parent_path(Path)};
  llvm::append_range(Starts, Folders);
  for (StringRef Start : Starts)
    for (const std::string &Candidate : databaseCandidates(Start)) {
      Configuration.watch(Candidate);
      if (llvm::sys::fs::exists(Candidate))
        return Candidate;
    }
  return "";
}

Expected<std::shared_ptr<Build>> Workspace::load(StringRef DatabasePath) {
  auto Result = std::make_shared<Build>();
  if (!DatabasePath.empty())
    if (Error Problem = loadDatabase(DatabasePath).moveInto(Result->Project))
      return Problem;
  Result->Project.OpenedFolders = Folders;
  Result->Options = Options.Project;
  // One core is for the open file.
  if (Result->Options.Jobs == 0)
    Result->Options.Jobs =
        std::max(llvm::hardware_concurrency().compute_thread_count(), 2U) - 1;
  if (Error Problem =
          SettingsProvider::create(Options.Overrides, allCheckNames())
              .moveInto(Result->Provider))
    return Problem;
  if (Error Problem = EditedFiles::create(Result->Project, Result->Options)
                          .moveInto(Result->Edited))
    return Problem;
  return Result;
}

Expected<std::shared_ptr<Build>> Workspace::buildFor(StringRef Path) {
  watchSettingsOf(Path);
  std::string DatabasePath = findDatabase(Path);
  if (auto Known = Builds.find(DatabasePath); Known != Builds.end())
    return Known->second;
  Expected<std::shared_ptr<Build>> Loaded = load(DatabasePath);
  if (Loaded)
    Builds.emplace(DatabasePath, *Loaded);
  return Loaded;
}

} // namespace attrlint

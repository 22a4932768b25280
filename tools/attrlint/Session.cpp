//===- Session.cpp - The project that a command works on ------------------===//

#include "Session.h"
#include "Console.h"
#include "attrlint/Checks/Check.h"
#include "attrlint/Core/Paths.h"
#include "llvm/Support/Path.h"

namespace attrlint {

Expected<Session> Session::open(const Options &Given,
                                ArrayRef<std::string> Files) {
  auto Provider = SettingsProvider::create(Given.Overrides, allCheckNames());
  if (!Provider)
    return Provider.takeError();
  Expected<Database> Project = Given.CompileFlags
                                   ? makeDatabase(Files, *Given.CompileFlags)
                                   : loadDatabase(Given.BuildFolder);
  if (!Project)
    return Project.takeError();
  return Session{std::move(*Provider), std::move(*Project), Given.Project};
}

Expected<ProjectAnalysis> Session::analyze(const Check *Only) const {
  ProjectOptions How = Running;
  How.Only = Only;
  How.OnProgress = showProgress;
  return analyzeProject(Project, *Provider, How);
}

std::vector<FileFailure>
Session::unexcused(ArrayRef<FileFailure> Failures) const {
  std::vector<FileFailure> Result;
  for (const FileFailure &Failure : Failures)
    if (!expectedToOptional(Provider->excludes(Failure.File)).value_or(false))
      Result.push_back(Failure);
  return Result;
}

std::vector<std::string> Session::roots() const {
  std::vector<std::string> Roots{resolvePath(".")};
  if (!Project.Folder.empty())
    Roots.push_back(Project.Folder);
  // Generated sources would drag the folder of the others up.
  std::optional<StringRef> Common;
  for (const Command &Entry : Project.Commands)
    if (Project.Folder.empty() || !isWithin(Entry.File, Project.Folder))
      Common = commonFolder(
          Common.value_or(llvm::sys::path::parent_path(Entry.File)),
          Entry.File);
  if (Common && !Common->empty())
    Roots.push_back(Common->str());
  return Roots;
}

} // namespace attrlint

//===- Session.cpp - The project that a command works on ------------------===//

#include "Session.h"
#include "Console.h"
#include "attrlint/Checks/Check.h"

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

} // namespace attrlint

//===- Session.h - The project that a command works on --------------------===//

#ifndef ATTRLINT_TOOLS_ATTRLINT_SESSION_H
#define ATTRLINT_TOOLS_ATTRLINT_SESSION_H

#include "Options.h"
#include "attrlint/Core/Sources.h"

namespace attrlint {

struct Session {
  /// Files make up the project if the options have compile flags.
  static Expected<Session> open(const Options &Given,
                                ArrayRef<std::string> Files);

  /// Shows progress. Only, if it is set, runs in place of the enabled checks.
  Expected<ProjectAnalysis> analyze(const Check *Only = nullptr) const;

  /// The files as they are now, shown from the current folder.
  Sources sources() const { return Sources(resolvePath("."), Running.Unsaved); }

  /// The failures of files that are not excluded.
  std::vector<FileFailure> unexcused(ArrayRef<FileFailure> Failures) const;

  /// The folders whose paths differ among checkouts, which a fingerprint omits.
  std::vector<std::string> roots() const;

  std::unique_ptr<SettingsProvider> Provider;
  Database Project;
  ProjectOptions Running;
};

} // namespace attrlint

#endif // ATTRLINT_TOOLS_ATTRLINT_SESSION_H

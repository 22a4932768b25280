//===- Background.h - Analysing the whole program on the side -------------===//

#ifndef ATTRLINT_LIB_SERVER_BACKGROUND_H
#define ATTRLINT_LIB_SERVER_BACKGROUND_H

#include "Connection.h"
#include "Workspace.h"
#include "llvm/Support/thread.h"

namespace attrlint {

/// One run, on a thread of its own. The client sees progress while this lives.
class Background {
public:
  /// Done is called on that thread. Progress may be null.
  Background(std::shared_ptr<Build> Subject, UnsavedFiles Unsaved, Revision At,
             Connection *Progress, std::function<void(ProgramResult)> Done);
  ~Background();

  const std::shared_ptr<Build> Subject;
  const Revision At;

private:
  Error run(UnsavedFiles Unsaved, ProgramResult &Result);
  void report(json::Object Step);

  Connection *Progress;
  std::string Token, Outcome;
  llvm::thread Worker;
};

/// Links as link() does, but outlives a crash.
Expected<std::vector<Finding>> linkSafely(const Summary &Facts, Coverage Seen,
                                          SettingsProvider &Provider,
                                          const UnsavedFiles &Unsaved);

} // namespace attrlint

#endif // ATTRLINT_LIB_SERVER_BACKGROUND_H

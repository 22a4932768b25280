//===- ShardCommand.cpp - attrlint --shard --------------------------------===//

#include "Commands.h"
#include "Console.h"
#include "Session.h"
#include "attrlint/Core/Text.h"

namespace attrlint {

Expected<ExitStatus> runShard(const Options &Given) {
  Expected<Session> Run = Session::open(Given, {});
  if (!Run)
    return Run.takeError();
  Expected<ProjectAnalysis> Analysis = Run->analyze();
  if (!Analysis)
    return Analysis.takeError();
  std::vector<FileFailure> Failures = Run->unexcused(Analysis->Failures);
  printFailures(Failures);
  if (!Analysis->CacheProblem.empty())
    return failure("cannot write the cache: {0}", Analysis->CacheProblem);
  llvm::errs() << format(
      "attrlint: shard {0}/{1}: parsed {2}{3}\n", Given.Project.Shard + 1,
      Given.Project.Shards, counted(Analysis->ParsedCount, "file"),
      Analysis->RetriedCount == 0
          ? ""
          : format(", {0} again after a crash", Analysis->RetriedCount));
  return Failures.empty() ? ExitStatus::Clean : ExitStatus::Trouble;
}

} // namespace attrlint

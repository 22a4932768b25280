//===- Worker.cpp - The process that parses -------------------------------===//

#include "attrlint/Project/Worker.h"
#include "AssemblyFile.h"
#include "EditWorker.h"
#include "Fork.h"
#include "Prelude.h"
#include "SharedStart.h"
#include "clang/Basic/Stack.h"
#include <unistd.h>

namespace attrlint {
namespace {

class BatchWorker {
public:
  BatchWorker(Job First, const Channel &Client)
      : Client(Client), Parser(First.Unsaved), Work(std::move(First)) {}

  [[noreturn]] void serve();

private:
  void send(Answer::Category Kind, const Source &File, Parsed Result = {});
  /// Ends this job, and waits for the next.
  void takeNextJob();
  void parseAlone(const Source &File);
  /// Reports the source that Start came down to, if it was read without errors.
  bool tryToReport(const SharedStart &Start, Parsed Result);
  void parseTogether(SourceGroup Group);
  SourceGroup allSources() const {
    return {llvm::to_vector_of<const Source *>(
        llvm::make_pointer_range(Work.Sources))};
  }
  /// Returns with a job that needs another prelude, or in a copy.
  void serveAfterPrelude();
  SharedStart makeStart() {
    return {Parser.files(), Pending, IsForked,
            [this](const Source &File) { send(Answer::Begun, File); }};
  }

  const Channel &Client;
  FileParser Parser;
  Job Work;
  std::vector<SourceGroup> Pending;
  bool IsForked = false;
};

} // namespace

void BatchWorker::send(Answer::Category Kind, const Source &File,
                       Parsed Result) {
  Client.send(Answer{Kind, size_t(&File - Work.Sources.data()),
                     std::move(Result), ::getpid()});
}

void BatchWorker::takeNextJob() {
  if (IsForked)
    std::_Exit(0);
  Client.send(Answer{Answer::Finished});
  std::optional<Job> Next = Client.receive<Job>();
  if (!Next)
    std::_Exit(0);
  Work = std::move(*Next);
}

void BatchWorker::parseAlone(const Source &File) {
  send(Answer::Begun, File);
  Attempt Done = Parser.parse(Work.How, File.PathAsGiven);
  // Bodies that were skipped may have more errors.
  if (Done.Result.ErrorCount != 0 && !Work.How.IsPlain)
    Done = Parser.attempt(Work.How, File.PathAsGiven, {.IsLazy = false});
  send(Answer::Analysed, File, std::move(Done.Result));
}

bool BatchWorker::tryToReport(const SharedStart &Start, Parsed Result) {
  if (!Start.hasEnteredSource() || Result.ErrorCount != 0)
    return false;
  send(Answer::Analysed, *Start.group().Sources.front(), std::move(Result));
  return true;
}

void BatchWorker::parseTogether(SourceGroup Group) {
  SharedStart Start = makeStart();
  Start.take(std::move(Group));
  Attempt Done = Parser.attempt(Work.How, SharedStart::StandIn, {}, &Start);
  if (tryToReport(Start, std::move(Done.Result)))
    return;
  if (!Start.group().IsCautious)
    return Pending.push_back({Start.group().Sources, /*IsCautious=*/true});
  for (const Source *Each : Start.group().Sources)
    Pending.push_back({{Each}});
}

void BatchWorker::serveAfterPrelude() {
  PreludeOrder First = Work.Prelude;
  SharedStart Start = makeStart();
  bool HasPaused = false;
  Prelude Ahead(Start, [&](const Prelude &SoFar) -> Prelude::Sequel {
    HasPaused = true;
    for (; Work.Prelude.Family == First.Family && !Work.Prelude.Headers.empty();
         takeNextJob()) {
      if (std::vector<std::string> More = SoFar.lacking(Work.Prelude.Headers);
          !More.empty())
        return More;
      if (forkAndWait() == Fork::IsCopy) {
        Start.takeInCopy(allSources());
        return &Work.How;
      }
    }
    return nullptr;
  });
  Parser.files().forgetInputs();
  Attempt Done = Parser.attempt(First.How, SharedStart::StandIn, {}, &Ahead);
  Done.Result.HadPrelude = true;
  if (!HasPaused)
    Work.Prelude.Headers.clear();
  else if (IsForked && !tryToReport(Start, std::move(Done.Result)))
    Pending.push_back(Start.group());
}

void BatchWorker::serve() {
  for (;; takeNextJob()) {
    while (!IsForked && !Work.Prelude.Headers.empty())
      serveAfterPrelude();
    if (Work.Assembler) {
      send(Answer::Analysed, Work.Sources.front(),
           readAssemblyFile(Work, Parser.files()));
      continue;
    }
    if (Work.IsOnlyFile)
      Parser.expectOne(Work.How);
    if (!IsForked)
      Pending = {allSources()};
    while (!Pending.empty()) {
      SourceGroup Group = std::move(Pending.back());
      Pending.pop_back();
      Parser.files().forgetInputs();
      if (Group.Sources.size() == 1)
        parseAlone(*Group.Sources.front());
      else
        parseTogether(std::move(Group));
    }
    if (!IsForked)
      for (const Source &Each : Work.Sources)
        Parser.files().drop(Each.Path);
  }
}

void runWorker() {
  endWithParent();
  clang::noteBottomOfStack();
  Channel Client(STDIN_FILENO);
  std::optional<Job> First = Client.receive<Job>();
  if (First && First->EditedAt)
    serveEdits(std::move(*First), Client);
  else if (First)
    BatchWorker(std::move(*First), Client).serve();
  std::_Exit(0);
}

} // namespace attrlint

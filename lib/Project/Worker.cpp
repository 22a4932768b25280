//===- Worker.cpp - The process that parses -------------------------------===//

#include "attrlint/Project/Worker.h"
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
  void report(const Source &File, Parsed Result);
  void parseAlone(const Source &File);
  /// Reports what Start came down to, or else leaves it pending.
  void finish(SharedStart &Start, Parsed Result, bool IsSound);
  /// Returns with a job that needs another prelude, or in a copy.
  void serveAfterPrelude();
  SharedStart makeStart() {
    return {Pending, IsForked,
            [this](const Source &File) { send(Answer::Begun, File); }};
  }

  const Channel &Client;
  FileParser Parser;
  Job Work;
  std::vector<SharedStart::Group> Pending;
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

void BatchWorker::report(const Source &File, Parsed Result) {
  send(Answer::Analysed, File, std::move(Result));
  Parser.files().drop(File.Path);
}

void BatchWorker::parseAlone(const Source &File) {
  send(Answer::Begun, File);
  Attempt Done = Parser.parse(Work.How, File.PathAsGiven);
  // Bodies that were skipped may have more errors.
  if (Done.Result.ErrorCount != 0 && !Work.How.IsPlain)
    Done = Parser.attempt(Work.How, File.PathAsGiven, {.IsLazy = false});
  report(File, std::move(Done.Result));
}

void BatchWorker::finish(SharedStart &Start, Parsed Result, bool IsSound) {
  const Source *File = Start.outcome();
  if (!File || !IsSound || Result.ErrorCount != 0)
    return Start.disband();
  report(*File, std::move(Result));
}

void BatchWorker::serveAfterPrelude() {
  Setup How = Work.How;
  std::string Identity = Work.Identity;
  SharedStart Start = makeStart();
  bool HasPaused = false;
  Prelude Ahead(Start, [&](const Prelude &SoFar) -> std::vector<std::string> {
    HasPaused = true;
    for (; Work.Identity == Identity && !Work.Prelude.empty(); takeNextJob()) {
      if (std::vector<std::string> More = SoFar.lacking(Work.Prelude);
          !More.empty())
        return More;
      if (forkAndWait() == Fork::IsCopy) {
        Start.takeInCopy(Work.Sources);
        break;
      }
    }
    return {};
  });
  Parser.files().forgetInputs();
  Attempt Done = Parser.attempt(How, SharedStart::StandIn, {}, &Ahead);
  if (!HasPaused) {
    Work.Prelude.clear();
  } else if (IsForked) {
    Done.Result.HadPrelude = true;
    finish(Start, std::move(Done.Result), Ahead.wasUnnoticed());
  }
}

void BatchWorker::serve() {
  for (;; takeNextJob()) {
    while (!IsForked && !Work.Prelude.empty())
      serveAfterPrelude();
    if (!IsForked)
      Pending = {Work.Sources};
    while (!Pending.empty()) {
      SharedStart::Group Sources = Pending.back();
      Pending.pop_back();
      Parser.files().forgetInputs();
      if (Sources.size() == 1) {
        parseAlone(Sources.front());
        continue;
      }
      SharedStart Start = makeStart();
      Start.take(Sources);
      Attempt Done = Parser.attempt(Work.How, SharedStart::StandIn, {}, &Start);
      finish(Start, std::move(Done.Result), /*IsSound=*/true);
    }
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

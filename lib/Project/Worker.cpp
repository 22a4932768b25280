//===- Worker.cpp - The process that parses -------------------------------===//

#include "attrlint/Project/Worker.h"
#include "EditWorker.h"
#include "Fork.h"
#include "SharedStart.h"
#include "attrlint/Project/Database.h"
#include "clang/Basic/Stack.h"
#include <unistd.h>

namespace attrlint {

namespace {

/// Tells when a shared start has come down to one source.
class Herald final : public Steering {
public:
  using Listener = std::function<void(const Source &)>;
  Herald(SharedStart &Steer, Listener Announce)
      : Steer(Steer), Announce(std::move(Announce)) {}

  void begin(clang::CompilerInstance &Compiler, UnitOptions &Options) override {
    Steer.begin(Compiler, Options);
    Options.OnToken = [this](const clang::Token &,
                             std::vector<const Check *> &) {
      if (Steer.outcome() && Announce)
        std::exchange(Announce, nullptr)(*Steer.outcome());
    };
  }

private:
  SharedStart &Steer;
  Listener Announce;
};

} // namespace

static Parsed parseAlone(const Job &Work, const Source &File,
                         FileParser &Parser) {
  Attempt Done = Parser.parse(Work.How, File.PathAsGiven);
  // Bodies that were skipped may have more errors.
  if (Done.Result.ErrorCount != 0 && !Work.How.IsPlain)
    Done = Parser.attempt(Work.How, File.PathAsGiven, {.IsLazy = false});
  return std::move(Done.Result);
}

static void run(const Job &Work, FileParser &Parser, const Channel &Client) {
  auto Send = [&](Answer::Category Kind, const Source &File, Parsed Result) {
    Client.send(Answer{Kind, size_t(&File - Work.Sources.data()),
                       std::move(Result), ::getpid()});
  };
  auto Announce = [&](const Source &File) { Send(Answer::Begun, File, {}); };
  auto Report = [&](const Source &File, Parsed Result) {
    Send(Answer::Analysed, File, std::move(Result));
    Parser.files().drop(File.Path);
  };
  std::vector<SharedStart::Group> Pending{Work.Sources};
  bool IsForked = false;
  while (!Pending.empty()) {
    SharedStart::Group Sources = Pending.back();
    Pending.pop_back();
    Parser.files().forgetInputs();
    if (Sources.size() == 1) {
      Announce(Sources.front());
      Report(Sources.front(), parseAlone(Work, Sources.front(), Parser));
      continue;
    }
    SharedStart Steer(Sources, Pending, IsForked);
    Herald Watched(Steer, Announce);
    Attempt Done = Parser.attempt(Work.How, Steer.standIn(), {}, &Watched);
    if (Steer.outcome() && Done.Result.ErrorCount == 0)
      Report(*Steer.outcome(), std::move(Done.Result));
    else
      Steer.disband();
  }
  if (IsForked)
    std::_Exit(0);
  Client.send(Answer{Answer::Finished});
}

void runWorker() {
  endWithParent();
  clang::noteBottomOfStack();
  Channel Client(STDIN_FILENO);
  std::optional<Job> Work = Client.receive<Job>();
  if (Work && Work->EditedAt) {
    serveEdits(std::move(*Work), Client);
  } else if (Work) {
    FileParser Parser(Work->Unsaved);
    for (; Work; Work = Client.receive<Job>())
      run(*Work, Parser, Client);
  }
  std::_Exit(0);
}

} // namespace attrlint

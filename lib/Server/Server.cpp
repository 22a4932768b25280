//===- Server.cpp - Answering the client ----------------------------------===//
//
// One thread reads messages, and another owns the state. That one takes all
// that has arrived before each piece of work, so the latest edit wins, and a
// request can be cancelled until its turn.
//
//===----------------------------------------------------------------------===//

#include "attrlint/Server/Server.h"
#include "Analyst.h"
#include "CodeActions.h"
#include "Diagnostics.h"
#include "LayoutHints.h"
#include "clang/Basic/Stack.h"
#include <list>

namespace attrlint {
namespace {

using lsp::ErrorCode;

/// A request that waits for its document to be analysed.
struct Question {
  json::Value Id;
  Document *Doc;
  /// Unset if the answer is to wait for the whole program.
  std::function<std::optional<json::Value>(Document &, bool MayWait)> Answer;
  /// Less than editors wait for a reply.
  Clock::time_point Deadline = Clock::now() + std::chrono::seconds(8);
};

class Server {
public:
  Server(const ServerOptions &Options, Connection &Link, Mailbox &Inbox);

  /// Returns once `exit` has been handled.
  void run();
  void handle(const Message &Received);
  bool wasShutDown() const { return Stage == ShutDown; }

private:
  Error handleRequest(const Message &Request);
  Error handleNotification(const Message &Notice);
  template <typename ParamsT, typename AnswerT>
  Error ask(const Message &Request, AnswerT Answer);
  void initialize(const Message &Request, Client Described);
  void close(Document &Doc);
  void refuse(ErrorCode Code, StringRef Why,
              llvm::function_ref<bool(const Question &)> Applies);
  void outdateQuestions(const Document &Doc);
  bool answerQuestion();
  void publish(const Document &Doc);

  const ServerOptions &Options;
  Connection &Link;
  Mailbox &Inbox;
  enum : uint8_t { Starting, Serving, ShutDown } Stage = Starting;
  bool HasExited = false;
  Client Editor;
  Analyst Analysis;
  std::list<Question> Questions;
  /// The document that was analysed last, until it is published.
  std::string Unpublished;
  struct Publication {
    int64_t Version = 0;
    json::Value Diagnostics = nullptr;
  };
  std::map<const Document *, Publication> Published;
};

} // namespace

template <typename ParamsT>
static Expected<ParamsT> paramsOf(const Message &M) {
  return lsp::MessageHandler::parse<ParamsT>(M.Params, M.Method, "message");
}

/// Calls Handle with the parameters, if they are well-formed.
template <typename ParamsT, typename HandleT>
static Error with(const Message &M, HandleT Handle) {
  Expected<ParamsT> Params = paramsOf<ParamsT>(M);
  if (Params)
    Handle(*Params);
  return Params.takeError();
}

Server::Server(const ServerOptions &Options, Connection &Link, Mailbox &Inbox)
    : Options(Options), Link(Link), Inbox(Inbox),
      Analysis(Options, Link, Inbox) {
  Analysis.OnAnalysed = [this](const Document &Doc) {
    Unpublished = Doc.Uri.file();
  };
  Analysis.OnLinked = [this] {
    for (const Document &Doc : llvm::make_second_range(Analysis.documents()))
      publish(Doc);
  };
}

void Server::publish(const Document &Doc) {
  if (Doc.Due || Stage != Serving)
    return;
  Places Files(Analysis.documents());
  json::Value List = diagnosticsOf(Doc, Analysis.isSettled(Doc), Files);
  Publication &Last = Published[&Doc];
  bool IsFresh = Unpublished == Doc.Uri.file();
  if (!IsFresh && Last.Diagnostics == List)
    return;
  // The editor asks for hints by itself only when the text changes.
  bool HasOldHints =
      IsFresh && Last.Diagnostics.getAsArray() && Last.Version == Doc.Version;
  Last = {Doc.Version, List};
  Link.notify("textDocument/publishDiagnostics",
              json::Object{{"uri", Doc.Uri.uri().str()},
                           {"version", Doc.Version},
                           {"diagnostics", std::move(List)}});
  if (IsFresh)
    Unpublished.clear();
  if (HasOldHints && Editor.RefreshesHints)
    Link.call("workspace/inlayHint/refresh", nullptr);
}

void Server::refuse(ErrorCode Code, StringRef Why,
                    llvm::function_ref<bool(const Question &)> Applies) {
  Questions.remove_if([&](const Question &Asked) {
    if (!Applies(Asked))
      return false;
    Link.reply(Asked.Id, refusal(Code, Why));
    return true;
  });
}

void Server::outdateQuestions(const Document &Doc) {
  refuse(ErrorCode::ContentModified, "the document has changed",
         [&](const Question &Asked) { return Asked.Doc == &Doc; });
}

bool Server::answerQuestion() {
  for (auto Asked = Questions.begin(); Asked != Questions.end(); ++Asked) {
    if (Asked->Doc->Due)
      continue;
    if (auto Answer =
            Asked->Answer(*Asked->Doc, Clock::now() < Asked->Deadline)) {
      Link.reply(std::move(Asked->Id), std::move(*Answer));
      Questions.erase(Asked);
      return true;
    }
  }
  return false;
}

void Server::initialize(const Message &Request, Client Described) {
  Editor = std::move(Described);
  Analysis.addFolders(Editor.Folders);
  if (Editor.Folders.empty())
    Editor.Folders.push_back(resolvePath("."));
  Analysis.ShowsProgress = Editor.ShowsProgress;
  Stage = Serving;
  using json::Object;
  Object Capabilities{
      {"textDocumentSync",
       Object{{"openClose", true},
              {"change", int(lsp::TextDocumentSyncKind::Incremental)},
              {"save", true}}},
      {"codeActionProvider",
       Object{{"codeActionKinds", json::Array{QuickFix, FixAll}}}},
      {"hoverProvider", true},
      {"inlayHintProvider", true},
      {"workspace",
       Object{{"workspaceFolders",
               Object{{"supported", true}, {"changeNotifications", true}}}}}};
  Link.reply(*Request.Id,
             json::Value(Object{{"capabilities", std::move(Capabilities)},
                                {"serverInfo", Object{{"name", "attrlint"}}}}));
}

template <typename ParamsT, typename AnswerT>
Error Server::ask(const Message &Request, AnswerT Answer) {
  Expected<DocumentParams> About = paramsOf<DocumentParams>(Request);
  if (!About)
    return About.takeError();
  Document *Doc = Analysis.find(About->Document.uri.file());
  if (!Doc)
    return refusal(ErrorCode::InvalidParams, "the document is not open");
  return with<ParamsT>(Request, [&](const ParamsT &Params) {
    Questions.push_back({*Request.Id, Doc, std::bind_front(Answer, Params)});
  });
}

Error Server::handleRequest(const Message &Request) {
  StringRef Method = Request.Method;
  if (Stage == Starting && Method == "initialize")
    return with<Client>(Request, [&](Client &Described) {
      initialize(Request, std::move(Described));
    });
  if (Stage == Starting)
    return refusal(ErrorCode::ServerNotInitialized, "initialize comes first");
  if (Stage == ShutDown || Method == "initialize")
    return refusal(ErrorCode::InvalidRequest, "it is too late for " + Method);

  if (Method == "shutdown") {
    refuse(ErrorCode::RequestCancelled, "the server is shutting down",
           [](const Question &) { return true; });
    Stage = ShutDown;
    Link.reply(*Request.Id, json::Value(nullptr));
    return Error::success();
  }
  if (Method == "textDocument/hover")
    return ask<lsp::TextDocumentPositionParams>(
        Request, [this](const auto &Params, Document &Doc, bool) {
          return hoverAt(Params.position, Analysis.layoutsOf(Doc), *Doc.Text,
                         Options.CacheLine, Editor);
        });
  if (Method == "textDocument/inlayHint")
    return ask<lsp::InlayHintsParams>(
        Request,
        [this](const auto &Params, Document &Doc, bool) -> json::Value {
          return holeHints(Params.range, Analysis.layoutsOf(Doc), *Doc.Text);
        });
  if (Method != "textDocument/codeAction")
    return refusal(ErrorCode::MethodNotFound, "unknown method " + Method);
  return ask<ActionParams>(
      Request,
      [this](const ActionParams &Params, Document &Doc,
             bool MayWait) -> std::optional<json::Value> {
        if (!concernsFindings(Params, Doc, Analysis.isSettled(Doc)))
          return json::Array();
        Analysis.lookAtDisk();
        Analysis.hurry();
        if (Doc.Due || (MayWait && !Analysis.isSettled(Doc)))
          return std::nullopt;
        return codeActions(Params, Doc, Analysis.isSettled(Doc),
                           Analysis.documents(), Editor);
      });
}

void Server::close(Document &Doc) {
  outdateQuestions(Doc);
  Link.notify("textDocument/publishDiagnostics",
              json::Object{{"uri", Doc.Uri.uri().str()},
                           {"diagnostics", json::Array()}});
  Published.erase(&Doc);
  Analysis.close(Doc);
}

Error Server::handleNotification(const Message &Notice) {
  StringRef Method = Notice.Method;
  HasExited |= Method == "exit";
  if (Stage != Serving)
    return Error::success();

  if (Method == "textDocument/didOpen")
    return with<lsp::DidOpenTextDocumentParams>(Notice, [&](auto &Params) {
      if (Document *Earlier = Analysis.find(Params.textDocument.uri.file()))
        close(*Earlier);
      Analysis.open(Params.textDocument);
    });
  if (Method == "textDocument/didChange")
    return with<ChangeParams>(Notice, [&](const ChangeParams &Params) {
      if (Document *Doc = Analysis.find(Params.Edit.textDocument.uri.file())) {
        outdateQuestions(*Doc);
        Analysis.change(*Doc, Params);
      }
    });
  if (Method == "textDocument/didSave")
    return with<DocumentParams>(Notice, [&](const DocumentParams &Params) {
      if (Document *Doc = Analysis.find(Params.Document.uri.file()))
        Analysis.save(*Doc);
    });
  if (Method == "textDocument/didClose")
    return with<DocumentParams>(Notice, [&](const DocumentParams &Params) {
      if (Document *Doc = Analysis.find(Params.Document.uri.file()))
        close(*Doc);
    });
  if (Method == "workspace/didChangeWorkspaceFolders")
    return with<FolderChangeParams>(
        Notice, [&](auto &Params) { Analysis.addFolders(Params.Added); });
  if (Method == "workspace/didChangeWatchedFiles" ||
      Method == "workspace/didChangeConfiguration")
    Analysis.lookAtDisk();
  if (const json::Object *Params = Notice.Params.getAsObject();
      Method == "$/cancelRequest" && Params && Params->get("id"))
    refuse(
        ErrorCode::RequestCancelled, "cancelled",
        [&](const Question &Asked) { return Asked.Id == *Params->get("id"); });
  return Error::success();
}

void Server::handle(const Message &Received) {
  if (!Received.Id) {
    if (Error Problem = handleNotification(Received))
      Link.log(toString(std::move(Problem)));
  } else if (Error Problem = handleRequest(Received)) {
    Link.reply(*Received.Id, std::move(Problem));
  }
}

void Server::run() {
  for (Clock::time_point Wake; Inbox.runAll(Wake), !HasExited;) {
    if (Stage != Serving) {
      Wake = Clock::now() + std::chrono::hours(1);
      continue;
    }
    if (const Document *Doc = Analysis.find(Unpublished))
      publish(*Doc);
    Unpublished.clear();
    Wake = Clock::now();
    if (Analysis.analyzeDueDocument() || answerQuestion())
      continue;
    Wake = Analysis.tend();
    for (const Question &Asked : Questions)
      if (!Asked.Doc->Due)
        Wake = std::min(Wake, Asked.Deadline);
  }
}

bool serve(const ServerOptions &Options, std::FILE *In,
           llvm::raw_ostream &Out) {
  Connection Link(In, Out);
  Mailbox Inbox;
  Server State(Options, Link, Inbox);
  llvm::thread Owner(std::optional<unsigned>(clang::DesiredStackSize), [&] {
    clang::noteBottomOfStack();
    State.run();
  });
  for (bool IsLast = false; !IsLast;) {
    Message Next = Link.read().value_or(Message{.Method = "exit"});
    IsLast = Next.Method == "exit" && !Next.Id;
    Inbox.post([&, Next = std::move(Next)] { State.handle(Next); });
  }
  Owner.join();
  return State.wasShutDown();
}

} // namespace attrlint

//===- Analyst.h - What is analysed, and when -----------------------------===//
//
// An edit has its own unit analysed at once, and the whole program once the
// typing pauses. One thread owns all of this.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_SERVER_ANALYST_H
#define ATTRLINT_LIB_SERVER_ANALYST_H

#include "Background.h"
#include "Document.h"

namespace attrlint {

class Analyst {
public:
  Analyst(const ServerOptions &Options, Connection &Link, Mailbox &Inbox)
      : Options(Options), Link(Link), Inbox(Inbox), Builds(Options) {}
  ~Analyst();

  /// Called when a document has been analysed.
  std::function<void(const Document &)> OnAnalysed;
  /// Called when a whole program has been, before its progress ends.
  std::function<void()> OnLinked;
  bool ShowsProgress = false;

  const Documents &documents() const { return Open; }
  /// Null if it is not open.
  Document *find(StringRef UriPath);

  void addFolders(ArrayRef<std::string> Folders);
  void open(const lsp::TextDocumentItem &Item);
  void change(Document &Doc, const ChangeParams &Params);
  void save(Document &Doc);
  void close(Document &Doc);
  /// Takes note of what other programs have written.
  void lookAtDisk();
  /// Has the whole program analysed without waiting for a pause.
  void hurry() { ProgramDue = Clock::now(); }

  /// Analyses the document that has been due longest. False if none is due.
  bool analyzeDueDocument();
  /// Does what else is due, and says when something next will be.
  Clock::time_point tend();

  /// Whether the whole program's result is about the present text, or there is
  /// no program to wait for.
  bool isSettled(const Document &Doc) const;
  /// Doc must not be due.
  const FileLayouts &layoutsOf(Document &Doc);

private:
  UnsavedFiles unsavedFiles() const;
  void noteChange(StringRef Path);
  void reloadIfChanged();
  void reload();
  void dropUnit(Document &Doc);
  Error analyze(Document &Doc, UnitResult &Result);
  void startBackground();
  void finishBackground(ProgramResult Result);

  const ServerOptions &Options;
  Connection &Link;
  Mailbox &Inbox;
  Workspace Builds;
  Documents Open;

  Revision Now = 0;
  FileStamps SourceStamps;
  Clock::time_point ProgramDue, DiskDue;
  std::optional<Background> Running;
  llvm::sys::TimePoint<> RunningSince;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_SERVER_ANALYST_H

//===- Protocol.h - The messages that LLVM has no type for ----------------===//

#ifndef ATTRLINT_LIB_SERVER_PROTOCOL_H
#define ATTRLINT_LIB_SERVER_PROTOCOL_H

#include "attrlint/Core/Text.h"
#include "llvm/Support/LSP/Protocol.h"

namespace attrlint {

namespace json = llvm::json;
namespace lsp = llvm::lsp;

inline Error refusal(lsp::ErrorCode Code, const Twine &Message) {
  return llvm::make_error<lsp::LSPError>(Message.str(), Code);
}

/// What the client said of itself in `initialize`.
struct Client {
  std::vector<std::string> Folders;
  bool ShowsProgress = false;
  bool ShowsMarkdown = false;
  bool ShowsDisabledActions = false;
  bool TakesVersionedEdits = false;
  bool RefreshesHints = false;
};
bool fromJSON(const json::Value &Raw, Client &Result, json::Path At);

/// Any message about one document.
struct DocumentParams {
  lsp::TextDocumentIdentifier Document;
};
bool fromJSON(const json::Value &Raw, DocumentParams &Result, json::Path At);

struct ChangeParams {
  lsp::DidChangeTextDocumentParams Edit;
  /// clangd's `wantDiagnostics`: do not wait for further edits.
  bool IsUrgent = false;
};
bool fromJSON(const json::Value &Raw, ChangeParams &Result, json::Path At);

/// The diagnostics that come with the request are not read: they may be old, or
/// another server's.
struct ActionParams {
  lsp::Range Range;
  std::vector<std::string> Only;

  bool wants(StringRef Kind) const;
};
bool fromJSON(const json::Value &Raw, ActionParams &Result, json::Path At);

struct FolderChangeParams {
  std::vector<std::string> Added;
};
bool fromJSON(const json::Value &Raw, FolderChangeParams &Result,
              json::Path At);

} // namespace attrlint

#endif // ATTRLINT_LIB_SERVER_PROTOCOL_H

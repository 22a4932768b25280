//===- Protocol.cpp - The messages that LLVM has no type for --------------===//

#include "Protocol.h"
#include "attrlint/Project/Database.h"
#include "llvm/ADT/StringExtras.h"

namespace attrlint {

/// Follows keys that are joined by dots. Null where one is missing.
static const json::Value &lookUp(const json::Value &Raw, StringRef Keys) {
  static const json::Value Null = nullptr;
  const json::Value *Current = &Raw;
  for (StringRef Key : llvm::split(Keys, '.')) {
    const json::Object *Parent = Current->getAsObject();
    Current = Parent ? Parent->get(Key) : nullptr;
    if (!Current)
      return Null;
  }
  return *Current;
}

static bool isSet(const json::Value &Raw, StringRef Keys) {
  return lookUp(Raw, Keys).getAsBoolean().value_or(false);
}

static ArrayRef<json::Value> listAt(const json::Value &Raw, StringRef Keys) {
  const json::Array *List = lookUp(Raw, Keys).getAsArray();
  return List ? ArrayRef(List->data(), List->size()) : ArrayRef<json::Value>();
}

static void addFolder(const json::Value &Uri, std::vector<std::string> &To) {
  if (auto Folder = llvm::expectedToOptional(
          lsp::URIForFile::fromURI(Uri.getAsString().value_or(""))))
    To.push_back(resolvePath(Folder->file()));
}

bool fromJSON(const json::Value &Raw, Client &Result, json::Path) {
  addFolder(lookUp(Raw, "rootUri"), Result.Folders);
  for (const json::Value &Folder : listAt(Raw, "workspaceFolders"))
    addFolder(lookUp(Folder, "uri"), Result.Folders);
  if (std::optional<StringRef> Root = lookUp(Raw, "rootPath").getAsString())
    Result.Folders.push_back(resolvePath(*Root));

  const json::Value &Can = lookUp(Raw, "capabilities");
  Result.ShowsProgress = isSet(Can, "window.workDoneProgress");
  Result.ShowsMarkdown = llvm::is_contained(
      listAt(Can, "textDocument.hover.contentFormat"), json::Value("markdown"));
  Result.ShowsDisabledActions =
      isSet(Can, "textDocument.codeAction.disabledSupport");
  Result.TakesVersionedEdits =
      isSet(Can, "workspace.workspaceEdit.documentChanges");
  Result.RefreshesHints = isSet(Can, "workspace.inlayHint.refreshSupport");
  return true;
}

bool fromJSON(const json::Value &Raw, DocumentParams &Result, json::Path At) {
  json::ObjectMapper Fields(Raw, At);
  return Fields && Fields.map("textDocument", Result.Document);
}

bool fromJSON(const json::Value &Raw, ChangeParams &Result, json::Path At) {
  Result.IsUrgent = isSet(Raw, "wantDiagnostics");
  return fromJSON(Raw, Result.Edit, At);
}

bool ActionParams::wants(StringRef Kind) const {
  return Only.empty() || llvm::any_of(Only, [&](const std::string &Wanted) {
           return Kind == Wanted || Kind.starts_with(Wanted + ".");
         });
}

bool fromJSON(const json::Value &Raw, ActionParams &Result, json::Path At) {
  for (const json::Value &Kind : listAt(Raw, "context.only"))
    Result.Only.emplace_back(Kind.getAsString().value_or(""));
  json::ObjectMapper Fields(Raw, At);
  return Fields && Fields.map("range", Result.Range);
}

bool fromJSON(const json::Value &Raw, FolderChangeParams &Result, json::Path) {
  for (const json::Value &Folder : listAt(Raw, "event.added"))
    addFolder(lookUp(Folder, "uri"), Result.Added);
  return true;
}

} // namespace attrlint

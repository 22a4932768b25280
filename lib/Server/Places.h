//===- Places.h - From a finding's locations to the editor's --------------===//

#ifndef ATTRLINT_LIB_SERVER_PLACES_H
#define ATTRLINT_LIB_SERVER_PLACES_H

#include "Document.h"

namespace attrlint {

/// For one message: a file that is not open is read once.
class Places {
public:
  explicit Places(const Documents &Open) : Open(Open) {}

  struct View {
    lsp::URIForFile Uri;
    /// What the editor shows, or would show. Null if it cannot be read.
    TextRef Text;
    /// Null if the file is not open.
    const Document *Doc = nullptr;
  };
  const View &viewOf(const std::string &Path);

  /// Unset if the line of At has changed since.
  std::optional<lsp::Location> locate(const Location &At);

private:
  const Documents &Open;
  std::map<std::string, View> Views;
};

/// Where At is in the present text of Doc. Unset if it is in another file, or
/// if its line has changed.
std::optional<size_t> offsetIn(const Document &Doc, const Location &At);

} // namespace attrlint

#endif // ATTRLINT_LIB_SERVER_PLACES_H

//===- CodeActions.h - Fixes and suppressions for the editor --------------===//

#ifndef ATTRLINT_LIB_SERVER_CODEACTIONS_H
#define ATTRLINT_LIB_SERVER_CODEACTIONS_H

#include "Document.h"

namespace attrlint {

inline constexpr llvm::StringLiteral QuickFix = "quickfix",
                                     FixAll = "source.fixAll.attrlint";

/// Whether there can be any action. Editors ask at every move of the cursor,
/// and such a request must not wait for the whole program.
bool concernsFindings(const ActionParams &Asked, const Document &Doc,
                      bool IsSettled);

/// Holds fixes only if IsSettled. Doc must not be due.
json::Array codeActions(const ActionParams &Asked, const Document &Doc,
                        bool IsSettled, const Documents &Open,
                        const Client &Editor);

} // namespace attrlint

#endif // ATTRLINT_LIB_SERVER_CODEACTIONS_H

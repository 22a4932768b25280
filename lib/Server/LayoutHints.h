//===- LayoutHints.h - Layouts as hovers and inlay hints ------------------===//

#ifndef ATTRLINT_LIB_SERVER_LAYOUTHINTS_H
#define ATTRLINT_LIB_SERVER_LAYOUTHINTS_H

#include "TextVersion.h"
#include "attrlint/Checks/LayoutSurvey.h"

namespace attrlint {

/// Null unless a record or a field is named at the position.
json::Value hoverAt(lsp::Position At, const FileLayouts &Layouts,
                    const TextVersion &Text, unsigned CacheLine,
                    const Client &Editor);

json::Array holeHints(lsp::Range Visible, const FileLayouts &Layouts,
                      const TextVersion &Text);

} // namespace attrlint

#endif // ATTRLINT_LIB_SERVER_LAYOUTHINTS_H

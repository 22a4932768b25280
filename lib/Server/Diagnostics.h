//===- Diagnostics.h - Findings as the protocol has them ------------------===//

#ifndef ATTRLINT_LIB_SERVER_DIAGNOSTICS_H
#define ATTRLINT_LIB_SERVER_DIAGNOSTICS_H

#include "Places.h"
#include "ShownFindings.h"

namespace attrlint {

json::Value diagnosticFor(const ShownFinding &Shown, const Document &Doc,
                          Places &Files);

/// The findings, and a remark if some of the file could not be checked.
json::Array diagnosticsOf(const Document &Doc, bool IsSettled, Places &Files);

} // namespace attrlint

#endif // ATTRLINT_LIB_SERVER_DIAGNOSTICS_H

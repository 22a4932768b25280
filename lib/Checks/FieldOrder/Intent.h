//===- Intent.h - Layouts that are deliberate -----------------------------===//

#ifndef ATTRLINT_LIB_CHECKS_FIELDORDER_INTENT_H
#define ATTRLINT_LIB_CHECKS_FIELDORDER_INTENT_H

#include "clang/AST/Decl.h"

namespace attrlint {

/// Whether the definition shows that its author placed the fields: packing,
/// registers, reserved fields or cache lines.
bool isLaidOutOnPurpose(const clang::RecordDecl &Record);

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_FIELDORDER_INTENT_H

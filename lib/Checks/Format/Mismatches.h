//===- Mismatches.h - The parts of attr-format-mismatch -------------------===//

#ifndef ATTRLINT_LIB_CHECKS_FORMAT_MISMATCHES_H
#define ATTRLINT_LIB_CHECKS_FORMAT_MISMATCHES_H

#include "Checks.h"

namespace attrlint {

/// Reports each `format` that its parameters, its body or another declaration
/// contradicts.
void checkFormatAttributes(Program &Linked);

/// Registers what reports a `format_arg` that names the wrong parameter.
void checkFormatArgs(Inspection &I);

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_FORMAT_MISMATCHES_H

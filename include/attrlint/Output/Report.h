//===- Report.h - Printing findings ---------------------------------------===//

#ifndef ATTRLINT_OUTPUT_REPORT_H
#define ATTRLINT_OUTPUT_REPORT_H

#include "attrlint/Core/Finding.h"
#include "attrlint/Core/Sources.h"

namespace attrlint {

/// As Clang prints diagnostics. Uses colour if OS has it enabled.
void printText(ArrayRef<Finding> Findings, Sources &Files,
               llvm::raw_ostream &OS);

/// An array with an object for each finding; see docs/usage.md.
void printJson(ArrayRef<Finding> Findings, llvm::raw_ostream &OS);

} // namespace attrlint

#endif // ATTRLINT_OUTPUT_REPORT_H

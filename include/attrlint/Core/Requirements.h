//===- Requirements.h - Fixes that need other fixes -----------------------===//

#ifndef ATTRLINT_CORE_REQUIREMENTS_H
#define ATTRLINT_CORE_REQUIREMENTS_H

#include "attrlint/Core/Finding.h"

namespace attrlint {

/// Unchooses each fix that requires one that is not chosen, and so on.
void dropUnsupported(ArrayRef<Finding> Findings, std::vector<bool> &Chosen);

/// Removes findings, and refuses the fixes that require theirs. IsHidden is
/// asked once about each, in order. Why completes "a finding that is".
void hideFindings(std::vector<Finding> &Findings,
                  llvm::function_ref<bool(const Finding &)> IsHidden,
                  StringRef Why);

/// Takes back the fix of Found.
void refuseFix(Finding &Found, Note Reason);

/// Refuses the fixes that would edit a protected file, and those that require
/// them. Why completes "this file, which is".
void protectFiles(std::vector<Finding> &Findings,
                  llvm::function_ref<bool(StringRef Path)> IsProtected,
                  StringRef Why);

} // namespace attrlint

#endif // ATTRLINT_CORE_REQUIREMENTS_H

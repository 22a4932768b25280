//===- UnsavedFiles.h - Text that is only in an editor --------------------===//

#ifndef ATTRLINT_CORE_UNSAVEDFILES_H
#define ATTRLINT_CORE_UNSAVEDFILES_H

#include "attrlint/Core/Shared.h"
#include "llvm/ADT/StringMap.h"
#include <string>

namespace attrlint {

/// Content that stands in for that on disk, by absolute path with symbolic
/// links resolved.
using UnsavedFiles = llvm::StringMap<Shared<std::string>>;

} // namespace attrlint

#endif // ATTRLINT_CORE_UNSAVEDFILES_H

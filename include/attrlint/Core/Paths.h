//===- Paths.h - Paths below folders --------------------------------------===//

#ifndef ATTRLINT_CORE_PATHS_H
#define ATTRLINT_CORE_PATHS_H

#include "attrlint/Core/LLVM.h"
#include <string>

namespace attrlint {

/// Whether Path is Folder or lies below it. Both are absolute and normal.
bool isWithin(StringRef Path, StringRef Folder);

/// The deepest folder that is or holds both paths, which are absolute.
StringRef commonFolder(StringRef Path, StringRef Other);

/// Path without Root, if it lies below it. Root may be empty.
StringRef relativeTo(StringRef Root, StringRef Path);
/// The reverse of relativeTo.
std::string anchoredAt(StringRef Root, StringRef Path);

} // namespace attrlint

#endif // ATTRLINT_CORE_PATHS_H

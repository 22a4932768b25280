//===- Fork.h - Copying a worker ------------------------------------------===//

#ifndef ATTRLINT_LIB_PROJECT_FORK_H
#define ATTRLINT_LIB_PROJECT_FORK_H

#include <cstdint>

namespace attrlint {

enum class Fork : uint8_t { IsCopy, CopySucceeded, CopyResigned, CopyFailed };

/// Returns at once in a copy of this process, which must have one thread. The
/// original waits until the copy has ended.
Fork forkAndWait();

/// Ends a copy, and tells the original that another would do no better.
[[noreturn]] void resign();

/// Has this process killed when its parent ends, since nothing would then stop
/// a parse that runs away.
void endWithParent();

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_FORK_H

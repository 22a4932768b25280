//===- BorrowedCommands.h - How to compile any open file ------------------===//

#ifndef ATTRLINT_LIB_SERVER_BORROWEDCOMMANDS_H
#define ATTRLINT_LIB_SERVER_BORROWEDCOMMANDS_H

#include "Document.h"

namespace attrlint {

/// The main file of a header that is read alone.
inline constexpr const char *EmptyMainFile = "/dev/null";

/// The commands to try in turn, until one reads Doc. The last one always does.
/// Flags serve if the build has no database.
std::vector<Command> commandsFor(const Document &Doc, const Documents &Open,
                                 ArrayRef<std::string> Flags);

} // namespace attrlint

#endif // ATTRLINT_LIB_SERVER_BORROWEDCOMMANDS_H

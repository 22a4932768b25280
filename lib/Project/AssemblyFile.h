//===- AssemblyFile.h - Reading a database's assembly entries -------------===//

#ifndef ATTRLINT_LIB_PROJECT_ASSEMBLYFILE_H
#define ATTRLINT_LIB_PROJECT_ASSEMBLYFILE_H

#include "FileView.h"

namespace attrlint {

/// For a worker. This cannot fail: the one fact, an AssemblyCode, says if the
/// file was not understood.
Parsed readAssemblyFile(const Job &Work, FileView &Files);

/// The result for one of Database::Others that no worker has read.
Parsed unreadAssemblyFile(StringRef Path, StringRef Root);

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_ASSEMBLYFILE_H

//===- AssemblyFile.h - Reading a database's assembly entries -------------===//

#ifndef ATTRLINT_LIB_PROJECT_ASSEMBLYFILE_H
#define ATTRLINT_LIB_PROJECT_ASSEMBLYFILE_H

#include "Translator.h"
#include "attrlint/Core/Summary.h"

namespace attrlint {

/// Adds one AssemblyCode to Facts, and returns the files that were read. This
/// cannot fail: the fact says if Entry, one of Database::Others, was not
/// understood.
std::vector<std::string> readAssemblyFile(const Command &Entry,
                                          Translator &Commands,
                                          const Settings &Config,
                                          Summary &Facts);

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_ASSEMBLYFILE_H

//===- LinkFlags.h - What the link line and its scripts say ---------------===//

#ifndef ATTRLINT_LIB_CHECKS_LINK_LINKFLAGS_H
#define ATTRLINT_LIB_CHECKS_LINK_LINKFLAGS_H

#include "LinkerScript.h"

namespace attrlint {

struct LinkFlags {
  /// Also holds the symbols, folders and input files that options name.
  LinkerScript Script;
  /// A script with SECTIONS takes the place of the linker's own.
  bool ReplacesDefaultScript = false;
  /// A specs file may bring a script that we do not see.
  bool HasOwnSpecs = false;
  bool CollectsSections = false;
  /// `__start_NAME` and `__stop_NAME` do not keep the section NAME.
  bool CollectsBoundedSections = false;
  /// The output is a library, or offers its symbols to libraries.
  bool ExportsSymbols = false;
  bool AllowsDuplicates = false;
  bool NamesEntry = false;

  /// The rules that may apply to a section of the object made from Source, in
  /// order. A database does not tell the object's name, or its archive.
  struct Match {
    const SectionRule *Rule;
    bool IsCertain;
  };
  SmallVector<Match> rulesFor(StringRef Section, StringRef Source) const;
};

/// Whether File, such as `-lm` or `libgcc.a`, comes with the compiler.
bool isToolchainLibrary(StringRef File);

/// Flags is a command line for the compiler driver or for ld, run in Folder.
Expected<LinkFlags> readLinkFlags(StringRef Flags, StringRef Folder);

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_LINK_LINKFLAGS_H

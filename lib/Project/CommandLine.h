//===- CommandLine.h - Taking a compile command apart ---------------------===//

#ifndef ATTRLINT_LIB_PROJECT_COMMANDLINE_H
#define ATTRLINT_LIB_PROJECT_COMMANDLINE_H

#include "attrlint/Project/Database.h"
#include "llvm/ADT/SmallVector.h"

namespace attrlint {

/// One option with its values: {"-I", "include"}.
using Flag = std::vector<std::string>;

/// What a command says about how its file is read. Inputs, outputs, warnings,
/// options that Clang does not know, and all that would write a file or load
/// code are left out.
struct CommandLine {
  std::string Compiler;
  /// As -x spells it.
  std::string Language;
  std::vector<Flag> Flags;
  /// The options that change a compiler's target, macros or include list, and
  /// cannot make it run anything. Clang need not know them.
  std::vector<std::string> ToolchainFlags;
  /// The value of --sysroot, absolute.
  std::string Sysroot;
  /// Where `.include` looks, absolute. Empty unless the file is assembly.
  std::vector<std::string> AssemblerFolders;
  bool NamesTarget = false;

  bool isCxx() const { return StringRef(Language).starts_with("c++"); }

  auto operator<=>(const CommandLine &) const = default;
};

Expected<CommandLine> parseCommandLine(const Command &Entry,
                                       ArrayRef<std::string> ExtraArguments);

/// Whether a driver ran this on behalf of another command.
bool isSubCommand(ArrayRef<std::string> Arguments);

/// False for assembly and other languages.
bool compilesSource(ArrayRef<std::string> Arguments, StringRef File);

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_COMMANDLINE_H

//===- Assembly.h - The symbols of GNU assembly ---------------------------===//
//
// Only labels, directives and macros are read, which are alike on all targets.
// LLVM's assembler would reject the targets that it lacks, and much that GNU as
// takes.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_ANALYSIS_ASSEMBLY_H
#define ATTRLINT_ANALYSIS_ASSEMBLY_H

#include "attrlint/Core/Location.h"
#include <optional>
#include <set>
#include <vector>

namespace attrlint {

/// A definition that other files can see.
struct AssemblySymbol {
  std::string Name;
  Location At;
  bool IsWeak = false;
  /// False under a condition that the reader cannot evaluate.
  bool IsCertain = true;

  auto operator<=>(const AssemblySymbol &) const = default;
};

/// The fact of what an assembly file, or a unit's `asm`, gives to the linker.
struct AssemblyCode {
  FileRef File;
  /// If not, it may define and use any symbol.
  bool IsUnderstood = false;
  std::vector<AssemblySymbol> Definitions;
  /// What it calls global or weak, and does not define.
  std::vector<std::string> Declarations;
  /// Every word that may refer to a symbol of another file.
  std::set<std::string> Mentions;

  auto operator<=>(const AssemblyCode &) const = default;
};

struct AssemblyLine {
  std::string Text;
  Location At;
};
using AssemblyText = std::vector<AssemblyLine>;

AssemblyText splitAssembly(StringRef Text, const FileRef &File);

/// Adds each word of Text that could be a symbol.
void addMentions(StringRef Text, std::set<std::string> &Mentions);

/// Include gives the text that `.include` names, if it can be found. The
/// result has no File.
AssemblyCode readAssembly(
    const AssemblyText &Text,
    llvm::function_ref<std::optional<AssemblyText>(StringRef)> Include = {});

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_ASSEMBLY_H

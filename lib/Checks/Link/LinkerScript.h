//===- LinkerScript.h - What a GNU ld script says of sections and symbols -===//
//
// The whole grammar is parsed, so that a script which we misread is an error.
// Expressions are not evaluated: only the symbols in them matter.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_CHECKS_LINK_LINKERSCRIPT_H
#define ATTRLINT_LIB_CHECKS_LINK_LINKERSCRIPT_H

#include "attrlint/Core/Location.h"
#include <map>
#include <optional>
#include <set>
#include <vector>

namespace attrlint {

/// One section pattern of an input section description: `*(.text .text.*)`
/// makes two.
struct SectionRule {
  std::string Sections, Files;
  std::vector<std::string> ExcludedFiles;
  bool IsKept = false;
  /// It also depends on the section's flags.
  bool IsConditional = false;
  /// The output section, and the memory region in which that runs.
  std::string Output, Region;
  Location At;

  bool discards() const { return Output == "/DISCARD/"; }
};

/// All the scripts of one link.
struct LinkerScript {
  /// In order. The first that matches a section places it.
  std::vector<SectionRule> Rules;
  std::set<std::string> OutputSections;
  /// Unset if the script does not say.
  std::map<std::string, std::optional<bool>> RegionIsWritable;
  /// By assignment, and by PROVIDE.
  std::set<std::string> Assigned, Provided;
  /// By ENTRY, EXTERN or an expression.
  std::set<std::string> Referenced;
  /// The files of INPUT, GROUP and STARTUP.
  std::vector<std::string> Inputs;
  std::vector<std::string> SearchFolders;
  /// INSERT adds it to the default script.
  bool IsInserted = false;
};

struct ScriptText {
  std::string Path, Text;
};

/// Adds what Source says to Script. Include finds the file of an INCLUDE.
Error readLinkerScript(
    const ScriptText &Source, LinkerScript &Script,
    llvm::function_ref<Expected<ScriptText>(StringRef Name)> Include);

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_LINK_LINKERSCRIPT_H

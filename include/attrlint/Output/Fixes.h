//===- Fixes.h - Choosing, showing and applying fixes ---------------------===//

#ifndef ATTRLINT_OUTPUT_FIXES_H
#define ATTRLINT_OUTPUT_FIXES_H

#include "attrlint/Core/Finding.h"
#include "attrlint/Core/Sources.h"
#include "llvm/ADT/StringSet.h"
#include <map>
#include <set>

namespace attrlint {

/// Edits that can all be made together.
struct FixPlan {
  /// By path. Equal edits from many findings count once.
  std::map<std::string, std::set<Edit>> Edits;
  /// The findings that the edits cure, and the others.
  std::vector<Finding> Fixed, Remaining;
};

/// Takes each fix of level Boldest or safer whole, or not at all. Of two that
/// overlap, the first is taken.
FixPlan planFixes(std::vector<Finding> Findings, FixLevel Boldest);

/// The text that one file's Edits are meant for, if the file still has it.
Expected<StringRef> textBefore(const std::set<Edit> &Edits, Sources &Files);

/// For each fixed finding, its part of the plan's edits. Those at one place are
/// joined and given once, since Clang's tools would repeat or reorder them.
std::vector<std::vector<Edit>> shareOutEdits(const FixPlan &Plan);

/// Adds the edits of Later, which are meant for the text that Plan leaves.
void compose(FixPlan &Plan, const FixPlan &Later);

/// The YAML that clang-apply-replacements reads.
void printReplacements(const FixPlan &Plan, llvm::raw_ostream &OS);

/// A unified diff, for `git apply` or `patch -p1`.
Error printDiff(const FixPlan &Plan, Sources &Files, llvm::raw_ostream &OS);

/// Changes every file of the plan, or none.
Error commit(const FixPlan &Plan, Sources &Files);

/// Looks beside FilesRead for what a killed commit() left. If MayChange, it
/// finishes that, and returns how many files it changed. Fixes that stay half
/// applied are an error.
Expected<size_t> recover(const llvm::StringSet<> &FilesRead, bool MayChange,
                         const Sources &Files);

} // namespace attrlint

#endif // ATTRLINT_OUTPUT_FIXES_H

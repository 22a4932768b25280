//===- TidyReporter.h - Findings as clang-tidy's diagnostics --------------===//

#ifndef ATTRLINT_TOOLS_ATTRLINT_TIDY_TIDYREPORTER_H
#define ATTRLINT_TOOLS_ATTRLINT_TIDY_TIDYREPORTER_H

#include "Reporter.h"

namespace clang::tidy {
class ClangTidyContext;
} // namespace clang::tidy

namespace attrlint {

/// The edits that one run of clang-tidy has been given. It knows a file by the
/// path that included it, and would make an edit once for each such path.
struct GivenEdits {
  struct File {
    /// The one path by which all edits name it.
    std::string Name;
    /// The number of the unit whose edit was the first at each place.
    std::map<unsigned, unsigned> UnitByOffset;
  };
  /// By the real path.
  llvm::StringMap<File> Files;
  unsigned UnitCount = 0;
};

std::shared_ptr<Reporter>
createTidyReporter(clang::CompilerInstance &Compiler,
                   clang::tidy::ClangTidyContext &Context,
                   std::shared_ptr<GivenEdits> Given);

} // namespace attrlint

#endif // ATTRLINT_TOOLS_ATTRLINT_TIDY_TIDYREPORTER_H

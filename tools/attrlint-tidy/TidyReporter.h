//===- TidyReporter.h - Findings as clang-tidy's diagnostics --------------===//

#ifndef ATTRLINT_TOOLS_ATTRLINT_TIDY_TIDYREPORTER_H
#define ATTRLINT_TOOLS_ATTRLINT_TIDY_TIDYREPORTER_H

#include "Reporter.h"

namespace clang::tidy {
class ClangTidyContext;
} // namespace clang::tidy

namespace attrlint {

std::shared_ptr<Reporter>
createTidyReporter(clang::CompilerInstance &Compiler,
                   clang::tidy::ClangTidyContext &Context);

} // namespace attrlint

#endif // ATTRLINT_TOOLS_ATTRLINT_TIDY_TIDYREPORTER_H

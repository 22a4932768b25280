//===- Outcome.h - What one round of checking gives -----------------------===//

#ifndef ATTRLINT_TOOLS_ATTRLINT_OUTCOME_H
#define ATTRLINT_TOOLS_ATTRLINT_OUTCOME_H

#include "Session.h"
#include "attrlint/Core/Finding.h"

namespace attrlint {

struct Outcome {
  std::vector<Finding> Findings;
  std::vector<FileFailure> Failures;
  /// Excluded files that failed. They only make the program's facts partial.
  size_t ExcusedFailures = 0;
  /// Files with assembly that was not understood.
  std::set<std::string> UnreadAssembly;
  /// The findings that the baseline knows.
  size_t Baselined = 0;
};

/// To standard output, in the format that was asked for.
Error printFindings(const Outcome &Result, const Session &Run,
                    const Options &Given);

/// To standard error. Fixing says what was fixed, if anything.
void printSummary(const Outcome &Result, const Session &Run,
                  const Options &Given, StringRef Fixing);

} // namespace attrlint

#endif // ATTRLINT_TOOLS_ATTRLINT_OUTCOME_H

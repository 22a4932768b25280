//===- Baseline.h - Knowing a finding again -------------------------------===//
//
// Lines move and checkouts move, so a finding is known by its text. See
// docs/adopting.md for the file's format.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_OUTPUT_BASELINE_H
#define ATTRLINT_OUTPUT_BASELINE_H

#include "attrlint/Core/Finding.h"
#include "attrlint/Core/Sources.h"

namespace attrlint {

struct Fingerprint {
  /// The end of the path, without the part that differs among checkouts.
  std::string File;
  /// The nearest line at or above that starts with a name, as in a diff.
  std::string Scope;
  /// The line, without its indentation and its closing comment.
  std::string Code;
  std::string Check;
  std::string Message;

  /// The same under new spacing, new numbers in the message and a new scope.
  uint64_t digest() const;

  auto operator<=>(const Fingerprint &) const = default;
};

/// One for each finding. A path loses the most folders that it shares with one
/// of Roots.
Expected<std::vector<Fingerprint>>
takeFingerprints(ArrayRef<Finding> Findings, Sources &Files,
                 ArrayRef<std::string> Roots);

void printBaseline(std::vector<Fingerprint> Entries, llvm::raw_ostream &OS);
Expected<std::vector<Fingerprint>> readBaseline(StringRef Path);

/// Removes the findings that Baseline knows, one for each entry.
Error applyBaseline(ArrayRef<Fingerprint> Baseline,
                    std::vector<Finding> &Findings, Sources &Files);

} // namespace attrlint

#endif // ATTRLINT_OUTPUT_BASELINE_H

//===- Report.h - Printing findings ---------------------------------------===//

#ifndef ATTRLINT_OUTPUT_REPORT_H
#define ATTRLINT_OUTPUT_REPORT_H

#include "attrlint/Core/Finding.h"
#include "attrlint/Core/Sources.h"
#include "attrlint/Output/Baseline.h"

namespace attrlint {

/// As Clang prints diagnostics. Uses colour if OS has it enabled.
void printText(ArrayRef<Finding> Findings, Sources &Files,
               llvm::raw_ostream &OS);

/// An array with an object for each finding; see docs/output.md.
void printJson(ArrayRef<Finding> Findings, llvm::raw_ostream &OS);

/// GitHub's workflow commands. Problems say what could not be analysed.
void printAnnotations(ArrayRef<Finding> Findings,
                      ArrayRef<std::string> Problems, const Sources &Files,
                      llvm::raw_ostream &OS);

struct Rule {
  StringRef Name, Headline;
  /// In Markdown.
  StringRef Page;
};

struct SarifLog {
  StringRef ToolVersion;
  ArrayRef<Rule> Rules;
  ArrayRef<Finding> Findings;
  /// One for each finding.
  ArrayRef<Fingerprint> Fingerprints;
  ArrayRef<std::string> Problems;
};

void printSarif(const SarifLog &Log, Sources &Files, llvm::raw_ostream &OS);

/// A table with a row for each check, the most findings first.
void printStatistics(ArrayRef<Finding> Findings, llvm::raw_ostream &OS);

} // namespace attrlint

#endif // ATTRLINT_OUTPUT_REPORT_H

//===- GitHub.cpp - Findings as GitHub's workflow commands ----------------===//

#include "attrlint/Core/Text.h"
#include "attrlint/Output/Report.h"
#include "llvm/ADT/StringExtras.h"

namespace attrlint {

static std::string escape(StringRef Text, StringRef Special) {
  std::string Result;
  for (char C : asUtf8(Text))
    Result += Special.contains(C) ? "%" + llvm::toHex(StringRef(&C, 1))
                                  : std::string(1, C);
  return Result;
}

static std::string escapeMessage(StringRef Text) {
  return escape(Text, "%\r\n");
}

void printAnnotations(ArrayRef<Finding> Findings,
                      ArrayRef<std::string> Problems, const Sources &Files,
                      llvm::raw_ostream &OS) {
  for (const Finding &Found : Findings) {
    std::string Text = Found.Message;
    for (const Note &N : Found.Notes)
      Text += format("\n{0}:{1}: {2}", Files.displayPath(N.At.File->Path),
                     N.At.Line, N.Message);
    if (Found.Remedy)
      Text += '\n' + describe(*Found.Remedy);
    OS << format("::{0} file={1},line={2},col={3},title={4}::{5}\n",
                 Found.Kind == Severity::Defect ? "warning" : "notice",
                 escape(Files.displayPath(Found.At.File->Path), "%\r\n:,"),
                 Found.At.Line, Found.At.Column, Found.Check,
                 escapeMessage(Text));
  }
  for (const std::string &Problem : Problems)
    OS << "::error title=attrlint::" << escapeMessage(Problem) << '\n';
}

} // namespace attrlint

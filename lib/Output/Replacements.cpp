//===- Replacements.cpp - Fixes for Clang's tools -------------------------===//

#include "attrlint/Output/Fixes.h"
#include "clang/Tooling/Core/Replacement.h"
#include "llvm/ADT/StringExtras.h"

namespace attrlint {

using clang::tooling::Replacement;
using clang::tooling::Replacements;

static std::vector<Edit> joinAtOnePlace(const std::set<Edit> &Edits) {
  std::vector<Edit> Joined;
  for (const Edit &E : Edits) {
    if (Joined.empty() || Joined.back().At.Offset != E.At.Offset) {
      Joined.push_back(E);
    } else {
      Joined.back().Length += E.Length;
      Joined.back().Text += E.Text;
    }
  }
  return Joined;
}

std::vector<std::vector<Edit>> shareOutEdits(const FixPlan &Plan) {
  std::map<std::pair<StringRef, unsigned>, size_t> Owners;
  for (auto [Index, Found] : llvm::enumerate(Plan.Fixed))
    for (const Edit &E : Found.Remedy->Edits)
      Owners.try_emplace({E.At.File->Path, E.At.Offset}, Index);
  std::vector<std::vector<Edit>> Shares(Plan.Fixed.size());
  for (const auto &[Path, Edits] : Plan.Edits)
    for (Edit &E : joinAtOnePlace(Edits))
      // What compose() added has no owner, and goes to the first.
      Shares[Owners[{Path, E.At.Offset}]].push_back(std::move(E));
  return Shares;
}

static Replacements toReplacements(const std::set<Edit> &Edits) {
  Replacements Result;
  for (const Edit &E : joinAtOnePlace(Edits))
    cantFail(Result.add({E.At.File->Path, E.At.Offset, E.Length, E.Text}));
  return Result;
}

void compose(FixPlan &Plan, const FixPlan &Later) {
  for (const auto &[Path, Added] : Later.Edits) {
    std::set<Edit> &Edits = Plan.Edits[Path];
    FileRef Original = (Edits.empty() ? Added : Edits).begin()->At.File;
    Replacements Both = toReplacements(Edits).merge(toReplacements(Added));
    Edits.clear();
    for (const Replacement &R : Both)
      Edits.insert({.At = {Original, R.getOffset()},
                    .Length = R.getLength(),
                    .Text = R.getReplacementText().str()});
  }
}

/// LLVM's YAML writer cuts text off at a byte that is not UTF-8, such as one in
/// a moved comment. Its reader passes such bytes between double quotes.
static std::string quoted(StringRef Text) {
  std::string Result = "\"";
  for (char C : Text) {
    if (C == '"' || C == '\\')
      Result += {'\\', C};
    else if (llvm::isPrint(C) || !llvm::isASCII(C))
      Result += C;
    else
      Result += C == '\n' ? "\\n" : "\\x" + llvm::toHex(StringRef(&C, 1));
  }
  return Result + '"';
}

static void printMessage(const Location &At, StringRef Message,
                         ArrayRef<Edit> Edits, llvm::raw_ostream &OS) {
  constexpr llvm::StringLiteral Break = "\n        ";
  OS << "Message: " << quoted(Message) << Break
     << "FilePath: " << quoted(At.File->Path) << Break
     << "FileOffset: " << At.Offset << Break
     << (Edits.empty() ? "Replacements: []" : "Replacements:");
  for (const Edit &E : Edits)
    OS << Break << "  - FilePath: " << quoted(E.At.File->Path) << Break
       << "    Offset: " << E.At.Offset << Break << "    Length: " << E.Length
       << Break << "    ReplacementText: " << quoted(E.Text);
  OS << '\n';
}

static void printDiagnostic(const Finding &Found, ArrayRef<Edit> Edits,
                            llvm::raw_ostream &OS) {
  OS << "  - DiagnosticName: " << Found.Check << "\n    Level: Warning\n"
     << "    DiagnosticMessage:\n        ";
  printMessage(Found.At, Found.Message, Edits, OS);
  if (!Found.Notes.empty())
    OS << "    Notes:\n";
  for (const Note &N : Found.Notes)
    printMessage(N.At, N.Message, {}, OS << "      - ");
}

void printReplacements(const FixPlan &Plan, llvm::raw_ostream &OS) {
  OS << "---\nMainSourceFile: \"\"\nDiagnostics:"
     << (Plan.Fixed.empty() && Plan.Remaining.empty() ? " []\n" : "\n");
  for (auto [Found, Edits] : llvm::zip(Plan.Fixed, shareOutEdits(Plan)))
    printDiagnostic(Found, Edits, OS);
  for (const Finding &Found : Plan.Remaining)
    printDiagnostic(Found, {}, OS);
  OS << "...\n";
}

} // namespace attrlint

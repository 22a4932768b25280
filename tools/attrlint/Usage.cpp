//===- Usage.cpp - The help text and the man page -------------------------===//

#include "Usage.h"
#include "Options.h"
#include "attrlint/Checks/Check.h"

namespace attrlint {

constexpr llvm::StringLiteral ExitStatuses =
    "0 clean, 1 findings, 2 something could not be analysed.";

static std::string usageOf(const Subcommand &S) {
  return ("attrlint " + S.Name +
          (S.Name.empty() || S.Operands.empty() ? "" : " ") + S.Operands)
      .str();
}

static std::string usageOf(const Option &O) {
  if (O.ValueName.empty())
    return O.Name.str();
  return (O.Name + (O.isLong() ? "=" : " ") + O.ValueName).str();
}

void printHelp(llvm::raw_ostream &OS) {
  OS << "Checks GNU attributes and struct layout in C and C++.\n\nUsage:\n";
  for (const Subcommand &S : allSubcommands())
    OS << format("  {0,-29} {1}\n", usageOf(S), S.Help);
  OS << "\nOptions:\n";
  constexpr size_t Width = 23;
  for (const Option &O : allOptions()) {
    std::string Usage = usageOf(O);
    OS << "  " << Usage;
    if (Usage.size() > Width)
      OS << "\n  ";
    OS.indent(Width + 1 - (Usage.size() > Width ? 0 : Usage.size()))
        << O.Help << '\n';
  }
  OS << "\nExit status: " << ExitStatuses << '\n';
}

static std::string roff(StringRef Text) {
  std::string Result = "\\&";
  for (char C : Text)
    Result += C == '-'    ? "\\-"
              : C == '\'' ? "\\(aq"
              : C == '\\' ? "\\e"
                          : std::string(1, C);
  return Result;
}

void printManPage(llvm::raw_ostream &OS) {
  auto Item = [&](StringRef Term, const Twine &Text) {
    OS << ".TP\n.B " << roff(Term) << '\n' << roff(Text.str()) << '\n';
  };
  OS << ".TH ATTRLINT 1 \"\" \"attrlint " ATTRLINT_VERSION "\"\n"
     << ".SH NAME\nattrlint \\- check GNU attributes and struct layout in C "
        "and C++\n.SH SYNOPSIS\n";
  for (const Subcommand &S : allSubcommands())
    Item(usageOf(S), S.Help);
  OS << R"(.SH DESCRIPTION
attrlint reads a whole program from its
.IR compile_commands.json ,
as its own compiler does, and reports and fixes faults in attributes and layout.
A comment with NOLINT, NOLINTNEXTLINE, or NOLINTBEGIN and NOLINTEND suppresses
findings, as in
.BR clang\-tidy (1).
.SH OPTIONS
)";
  for (const Option &O : allOptions())
    Item(usageOf(O), O.Help);
  OS << ".SH CHECKS\n";
  for (const Check *C : allChecks())
    Item(C->Name, C->Headline + (C->IsOnByDefault ? "" : " (off by default)"));
  OS << ".SH EXIT STATUS\n" << ExitStatuses << "\n.SH ENVIRONMENT\n";
  Item("ATTRLINT_FILE_SECONDS, ATTRLINT_FILE_MEGABYTES",
       "the time and memory that one file may take; 0 is no limit");
  Item("NO_COLOR", "turns colour off");
  OS << ".SH FILES\n";
  Item(".attrlint.yaml", "the settings for its folder and those below; "
                         "--dump-config shows the keys");
  Item("PREFIX/share/doc/attrlint", "the manual");
}

} // namespace attrlint

//===- Options.cpp - The command line -------------------------------------===//
//
// llvm::cl keeps its options in globals, which it shares with the thousands
// that libLLVM registers, so this tool has a table of its own.
//
//===----------------------------------------------------------------------===//

#include "Options.h"
#include "attrlint/Core/Text.h"

namespace attrlint {
namespace {

struct Option {
  llvm::StringLiteral Name;
  /// Empty if the option takes no value.
  llvm::StringLiteral ValueName;
  llvm::StringLiteral Help;
  /// False if the value is invalid.
  bool (*Apply)(Options &, StringRef Value);
};

} // namespace

template <bool Options::*Flag> static bool enable(Options &O, StringRef) {
  O.*Flag = true;
  return true;
}

template <Options::Action Wanted> static bool want(Options &O, StringRef) {
  O.Wanted = Wanted;
  return true;
}

static bool store(std::string &Slot, StringRef Value) {
  Slot = Value;
  return !Value.empty();
}

constexpr Option Table[] = {
    {"-p", "DIR", "the folder of compile_commands.json",
     [](Options &O, StringRef V) { return store(O.BuildFolder, V); }},
    {"--checks", "GLOBS", "enable or disable checks: '-*,attr-packed-*'",
     [](Options &O, StringRef V) {
       O.Overrides.Checks += (V + ",").str();
       return true;
     }},
    {"--config", "FILE", "use these settings, not the nearest .attrlint.yaml",
     [](Options &O, StringRef V) { return store(O.Overrides.File, V); }},
    {"--fix", "", "apply the safe fixes", enable<&Options::AppliesFixes>},
    {"--diff", "", "print the fixes as a patch, and change nothing",
     enable<&Options::PrintsDiff>},
    {"--unsafe-fixes", "", "with --fix or --diff, take unsafe fixes too",
     enable<&Options::AllowsUnsafeFixes>},
    {"--format", "text|json|html",
     "how results are printed; html is for layout",
     [](Options &O, StringRef V) {
       O.Format = V == "json"   ? OutputFormat::Json
                  : V == "html" ? OutputFormat::Html
                                : OutputFormat::Text;
       return O.Format != OutputFormat::Text || V == "text";
     }},
    {"--cache-line", "BYTES", "the cache line that layout shows (default: 64)",
     [](Options &O, StringRef V) {
       return !V.getAsInteger(10, O.CacheLine) && O.CacheLine != 0;
     }},
    {"--extra-arg", "FLAG", "add a flag to every compile command",
     [](Options &O, StringRef V) {
       return store(O.Project.ExtraArguments.emplace_back(), V);
     }},
    {"--link-flags", "STRING", "the linker's options, with its script",
     [](Options &O, StringRef V) { return store(O.Overrides.LinkFlags, V); }},
    {"--query-driver", "GLOB", "allow running the compilers that match",
     [](Options &O, StringRef V) {
       return store(O.Project.QueryDrivers.emplace_back(), V);
     }},
    {"--exit-zero", "", "exit with 0 in spite of findings",
     enable<&Options::ExitsZero>},
    {"-j", "N", "check N files at a time (default: all cores)",
     [](Options &O, StringRef V) {
       return !V.getAsInteger(10, O.Project.Jobs);
     }},
    {"--help", "", "print this text", want<Options::Action::Help>},
    {"--version", "", "print the version", want<Options::Action::Version>},
};

/// Parses the option at the front of Arguments, and removes it.
static Error takeOption(ArrayRef<const char *> &Arguments, Options &Result) {
  StringRef Word = Arguments.consume_front();
  if (Word == "-h")
    Word = "--help";
  bool IsLong = Word.starts_with("--");
  StringRef Name = IsLong ? Word.split('=').first : Word.take_front(2);
  const Option *Known =
      llvm::find_if(Table, [&](const Option &O) { return O.Name == Name; });
  if (Known == std::end(Table)) {
    auto Names = llvm::map_to_vector(
        Table, [](const Option &O) -> StringRef { return O.Name; });
    return failure("unknown option '{0}'{1}", Word,
                   didYouMean(Word.split('=').first, Names));
  }

  StringRef Value = Word.drop_front(Name.size());
  bool HasValue = Value.consume_front("=") || !Value.empty();
  if (Known->ValueName.empty() && HasValue)
    return failure("{0} takes no value", Name);
  if (!Known->ValueName.empty() && !HasValue) {
    if (Arguments.empty())
      return failure("{0} needs a value: {1}", Name, Known->ValueName);
    Value = Arguments.consume_front();
  }
  if (!Known->Apply(Result, Value))
    return failure("invalid value '{0}' for {1}; expected {2}", Value, Name,
                   Known->ValueName);
  return Error::success();
}

static Error checkCombination(const Options &O) {
  if (O.Wanted == Options::Action::Layout && (O.AppliesFixes || O.PrintsDiff))
    return failure("layout changes nothing; to reorder fields, run: attrlint "
                   "--checks='-*,attr-field-order' --fix");
  if (O.Wanted == Options::Action::Check && O.Format == OutputFormat::Html)
    return failure("only 'attrlint layout' has --format=html");
  if (O.AppliesFixes && O.PrintsDiff)
    return failure("give either --fix or --diff");
  if (O.PrintsDiff && O.Format != OutputFormat::Text)
    return failure("--diff prints a patch, so --format does not apply");
  if (O.CompileFlags && !O.BuildFolder.empty())
    return failure("give either -p or flags after '--'");
  return Error::success();
}

Expected<Options> parseOptions(ArrayRef<const char *> Arguments) {
  Options Result;
  if (!Arguments.empty() && StringRef(Arguments.front()) == "explain") {
    Result.Wanted = Options::Action::Explain;
    Arguments.consume_front();
  } else if (!Arguments.empty() && StringRef(Arguments.front()) == "layout") {
    Result.Wanted = Options::Action::Layout;
    Arguments.consume_front();
  }
  while (!Arguments.empty()) {
    StringRef Word = Arguments.front();
    if (Word == "--") {
      Result.CompileFlags.emplace(Arguments.begin() + 1, Arguments.end());
      break;
    }
    if (!Word.starts_with("-"))
      Result.Operands.emplace_back(Arguments.consume_front());
    else if (Error Problem = takeOption(Arguments, Result))
      return Problem;
  }
  if (Error Problem = checkCombination(Result))
    return Problem;
  return Result;
}

void printHelp(llvm::raw_ostream &OS) {
  OS << R"(Checks GNU attributes and struct layout in C and C++.

Usage:
  attrlint [-p DIR] [PATH...]   check a project; PATHs select what is reported
  attrlint FILE... -- FLAGS     check files without a compilation database
  attrlint layout [TYPE...]     show record layouts; takes -p or FILE... -- FLAGS
  attrlint explain [CHECK]      list the checks, or explain one

Options:
)";
  for (const Option &O : Table) {
    std::string Usage = O.Name.str();
    if (!O.ValueName.empty())
      Usage += (O.Name.starts_with("--") ? "=" : " ") + O.ValueName.str();
    OS << format("  {0,-23} {1}\n", Usage, O.Help);
  }
  OS << "\nExit status: 0 clean, 1 findings, 2 something could not be "
        "analysed.\n";
}

} // namespace attrlint

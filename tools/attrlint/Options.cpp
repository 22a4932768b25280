//===- Options.cpp - The command line -------------------------------------===//
//
// llvm::cl keeps its options in globals, which it shares with the thousands
// that libLLVM registers, so this tool has a table of its own.
//
//===----------------------------------------------------------------------===//

#include "Options.h"
#include "attrlint/Core/Text.h"
#include "llvm/ADT/StringSwitch.h"

namespace attrlint {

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

constexpr Subcommand Subcommands[] = {
    {"", "[-p DIR] [PATH...]", "check a project; PATHs select what is reported",
     Options::Action::Check},
    {"", "FILE... -- FLAGS", "check files without a compilation database",
     Options::Action::Check},
    {"layout", "[TYPE...]", "show record layouts; takes -p or FILE... -- FLAGS",
     Options::Action::Layout},
    {"explain", "[CHECK]", "list the checks, or explain one",
     Options::Action::Explain},
    {"lsp", "[-p DIR]", "serve an editor on standard input and output",
     Options::Action::Lsp},
};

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
    {"--unsafe-fixes", "", "apply, print or export unsafe fixes too",
     enable<&Options::AllowsUnsafeFixes>},
    {"--export-fixes", "FILE", "write the fixes for clang-apply-replacements",
     [](Options &O, StringRef V) { return store(O.ExportedFixes, V); }},
    {"--format", "text|json|sarif|github|html",
     "how results are printed; html is for layout",
     [](Options &O, StringRef V) {
       O.Format = llvm::StringSwitch<OutputFormat>(V)
                      .Case("json", OutputFormat::Json)
                      .Case("sarif", OutputFormat::Sarif)
                      .Case("github", OutputFormat::GitHub)
                      .Case("html", OutputFormat::Html)
                      .Default(OutputFormat::Text);
       return true;
     }},
    {"--statistics", "", "count the findings of each check",
     enable<&Options::PrintsStatistics>},
    {"--baseline", "FILE", "report only findings that this file lacks",
     [](Options &O, StringRef V) { return store(O.Baseline, V); }},
    {"--write-baseline", "FILE", "record the findings, and exit with 0",
     [](Options &O, StringRef V) { return store(O.NewBaseline, V); }},
    {"--report-unused-suppressions", "",
     "report NOLINT(attr-...) that matches nothing",
     enable<&Options::ReportsUnusedSuppressions>},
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
    {"--no-cache", "", "neither read nor write the cache",
     [](Options &O, StringRef) { return O.Project.IgnoresCache = true; }},
    {"--cache-dir", "DIR", "keep the cache here, not beside the database",
     [](Options &O, StringRef V) { return store(O.Project.CacheFolder, V); }},
    {"--shard", "K/N", "only fill the cache, for part K of N of the files",
     [](Options &O, StringRef V) {
       O.FillsShard = true;
       ProjectOptions &Part = O.Project;
       unsigned Number = 0;
       if (V.split('/').first.getAsInteger(10, Number) ||
           V.split('/').second.getAsInteger(10, Part.Shards))
         return false;
       Part.Shard = Number - 1;
       return Part.Shard < Part.Shards;
     }},
    {"--plain-parse", "", "take no shortcuts; slower, with the same findings",
     [](Options &O, StringRef) { return O.Project.IsPlain = true; }},
    {"--dump-config", "", "print the settings in force here, or for PATH",
     want<Options::Action::DumpConfig>},
    {"--print-plugin-path", "", "print where the Clang plugin is",
     want<Options::Action::PluginPath>},
    {"--print-tidy-path", "", "print where the clang-tidy module is",
     want<Options::Action::TidyPath>},
    {"--print-man-page", "", "print the man page",
     want<Options::Action::ManPage>},
    {"--print-completion", "bash|fish|zsh", "print a shell's completion script",
     [](Options &O, StringRef V) {
       O.Wanted = Options::Action::Completion;
       return store(O.Shell, V);
     }},
    {"--help", "", "print this text", want<Options::Action::Help>},
    {"--version", "", "print the version", want<Options::Action::Version>},
};

ArrayRef<Subcommand> allSubcommands() { return Subcommands; }
ArrayRef<Option> allOptions() { return Table; }

SmallVector<StringRef> Option::choices() const {
  SmallVector<StringRef> Choices;
  if (ValueName.contains('|'))
    ValueName.split(Choices, '|');
  return Choices;
}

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
  SmallVector<StringRef> Choices = Known->choices();
  if ((!Choices.empty() && !llvm::is_contained(Choices, Value)) ||
      !Known->Apply(Result, Value))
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
  if (O.Wanted == Options::Action::Layout &&
      (O.Format == OutputFormat::Sarif || O.Format == OutputFormat::GitHub))
    return failure("layout prints text, json or html");
  if (O.Wanted == Options::Action::Layout &&
      !(O.Baseline + O.NewBaseline + O.ExportedFixes).empty())
    return failure("layout has no findings to compare, record or export");
  if (O.AppliesFixes && !O.ExportedFixes.empty())
    return failure("give either --fix or --export-fixes");
  if (!O.Baseline.empty() && !O.NewBaseline.empty())
    return failure("give either --baseline or --write-baseline");
  if (!O.NewBaseline.empty() &&
      (O.AppliesFixes || O.PrintsDiff || O.Format != OutputFormat::Text))
    return failure("--write-baseline only records findings, so --fix, --diff "
                   "and --format do not apply");
  if (O.AppliesFixes && O.PrintsDiff)
    return failure("give either --fix or --diff");
  if (O.PrintsDiff && O.Format != OutputFormat::Text)
    return failure("--diff prints a patch, so --format does not apply");
  if (O.FillsShard && (O.Project.IgnoresCache || O.CompileFlags))
    return failure("--shard fills the cache of a database, so --no-cache and "
                   "flags after '--' do not apply");
  if (O.FillsShard &&
      (O.Wanted != Options::Action::Check || O.AppliesFixes || O.PrintsDiff ||
       !(O.NewBaseline + O.ExportedFixes).empty()))
    return failure(
        "--shard only fills the cache; do the rest in a last run without it");
  if (O.CompileFlags && !O.BuildFolder.empty())
    return failure("give either -p or flags after '--'");
  return Error::success();
}

Expected<Options> parseOptions(ArrayRef<const char *> Arguments) {
  Options Result;
  for (const Subcommand &S : Subcommands) {
    if (!Arguments.empty() && !S.Name.empty() && S.Name == Arguments.front()) {
      Result.Wanted = S.Wanted;
      Arguments.consume_front();
      break;
    }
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

} // namespace attrlint

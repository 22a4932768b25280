//===- TidyReporter.cpp - Findings as clang-tidy's diagnostics ------------===//

#include "TidyReporter.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "llvm/Support/CommandLine.h"

using namespace clang;

namespace attrlint {

/// clang-tidy tells a check nothing of its command line.
static bool wasGiven(StringRef Name) {
  const llvm::cl::Option *Known = llvm::cl::getRegisteredOptions().lookup(Name);
  return Known && Known->getNumOccurrences() != 0;
}

static bool matches(const std::optional<std::string> &Pattern, StringRef Path) {
  return Pattern && !Pattern->empty() && llvm::Regex(*Pattern).match(Path);
}

namespace {

class TidyReporter final : public Reporter {
public:
  TidyReporter(CompilerInstance &Compiler, tidy::ClangTidyContext &Context)
      : Reporter(Compiler), Context(Context) {}

  void reportError(StringRef Message) override {
    Context.configurationDiag("attrlint: %0", DiagnosticIDs::Error) << Message;
  }

private:
  DiagnosticBuilder startWarning(const Finding &Found,
                                 SourceLocation At) override {
    // clang-tidy would fold a compile error into a warning with the same words,
    // and then exit with 0.
    bool HasErrors = compiler().getDiagnostics().hasErrorOccurred();
    return Context.diag(Found.Check, At, HasErrors ? "%0 " : "%0")
           << Found.Message;
  }

  DiagnosticBuilder startNote(const Finding &Found, SourceLocation At,
                              StringRef Text) override {
    return Context.diag(Found.Check, At, "%0", DiagnosticIDs::Note) << Text;
  }

  /// A fix must not count on that of a warning which clang-tidy filters out.
  bool shows(SourceLocation At) const override {
    const SourceManager &SM = compiler().getSourceManager();
    StringRef Path = SM.getFilename(At);
    const tidy::ClangTidyOptions &Options = Context.getOptions();
    if (!SM.isInMainFile(At) &&
        (!matches(Options.HeaderFilterRegex, Path) ||
         matches(Options.ExcludeHeaderFilterRegex, Path)))
      return false;
    unsigned Line = SM.getExpansionLineNumber(At);
    const auto &Filters = Context.getGlobalOptions().LineFilter;
    for (const tidy::FileFilter &Filter : Filters)
      if (Path.ends_with(Filter.Name))
        return Filter.LineRanges.empty() ||
               llvm::any_of(Filter.LineRanges, [&](auto Range) {
                 return Range.first <= Line && Line <= Range.second;
               });
    return Filters.empty();
  }

  std::vector<std::vector<Edit>> hintsFor(const FixPlan &Plan) const override {
    return shareOutEdits(Plan);
  }

  /// --fix-notes applies these in batch. So does clang-apply-replacements,
  /// unasked, with all that is exported, as by `run-clang-tidy -fix`.
  bool putsHintsOnNote(const Fix &Remedy) const override {
    if (wasGiven("fix-notes"))
      return Remedy.Level == FixLevel::Unsafe;
    return !wasGiven("export-fixes");
  }

  tidy::ClangTidyContext &Context;
};

} // namespace

std::shared_ptr<Reporter> createTidyReporter(CompilerInstance &Compiler,
                                             tidy::ClangTidyContext &Context) {
  return std::make_shared<TidyReporter>(Compiler, Context);
}

} // namespace attrlint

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

static bool appliesFixes() {
  return wasGiven("fix") || wasGiven("fix-errors") || wasGiven("fix-notes");
}

static bool matches(const std::optional<std::string> &Pattern, StringRef Path) {
  return Pattern && !Pattern->empty() && llvm::Regex(*Pattern).match(Path);
}

namespace {

class TidyReporter final : public Reporter {
public:
  TidyReporter(CompilerInstance &Compiler, tidy::ClangTidyContext &Context,
               std::shared_ptr<GivenEdits> Given)
      : Reporter(Compiler), Context(Context), Given(std::move(Given)) {}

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

  SourceLocation placeHint(const Edit &E, SourceLocation At,
                           bool IsOnNote) override {
    if (IsOnNote && !wasGiven("fix-notes"))
      return At;
    SourceManager &SM = compiler().getSourceManager();
    llvm::SmallString<256> Spelling(SM.getFilename(At));
    SM.getFileManager().makeAbsolutePath(Spelling);
    // The name must be the one that other checks use, or that other processes
    // do, if the fixes are exported.
    GivenEdits::File &File = Given->Files[E.At.File->Path];
    if (File.Name.empty())
      File.Name = appliesFixes() || !wasGiven("export-fixes")
                      ? Spelling.str()
                      : StringRef(E.At.File->Path);
    if (File.UnitByOffset.try_emplace(E.At.Offset, Unit).first->second != Unit)
      return {};
    return File.Name == Spelling ? At : renamed(At, File.Name);
  }

  /// The same place, in a file that Clang knows as Name.
  SourceLocation renamed(SourceLocation At, StringRef Name) {
    SourceManager &SM = compiler().getSourceManager();
    FileID &Twin = Twins[Name];
    if (Twin.isInvalid())
      if (OptionalFileEntryRef Same =
              SM.getFileManager().getOptionalFileRef(Name))
        if (OptionalFileEntryRef Own = SM.getFileManager().getBypassFile(*Same))
          Twin = SM.createFileID(*Own, {}, SrcMgr::C_User);
    return Twin.isValid() ? SM.getComposedLoc(Twin, SM.getFileOffset(At)) : At;
  }

  tidy::ClangTidyContext &Context;
  std::shared_ptr<GivenEdits> Given;
  unsigned Unit = ++Given->UnitCount;
  llvm::StringMap<FileID> Twins;
};

} // namespace

std::shared_ptr<Reporter>
createTidyReporter(CompilerInstance &Compiler, tidy::ClangTidyContext &Context,
                   std::shared_ptr<GivenEdits> Given) {
  return std::make_shared<TidyReporter>(Compiler, Context, std::move(Given));
}

} // namespace attrlint

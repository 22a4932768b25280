//===- Reporter.cpp - The engine inside another program's parse -----------===//

#include "Reporter.h"
#include "attrlint/Analysis/Unit.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace attrlint {

void Reporter::report(ArrayRef<Finding> Findings, const Unit &Analysed) {
  Files = Analysed.locatedFiles();
  std::vector<Finding> Shown = Findings;
  llvm::erase_if(Shown,
                 [&](const Finding &F) { return !shows(restore(F.At)); });
  FixPlan Plan = planFixes(std::move(Shown), FixLevel::Safe);
  std::vector<std::vector<Edit>> Hints = hintsFor(Plan);
  size_t Next = 0;
  for (const Finding &Found : Findings) {
    bool IsFixed = Next < Plan.Fixed.size() && Plan.Fixed[Next] == Found;
    addHints(startWarning(Found, restore(Found.At)),
             IsFixed ? ArrayRef(Hints[Next++]) : ArrayRef<Edit>(),
             /*IsOnNote=*/false);
    for (const Note &N : Found.Notes)
      startNote(Found, restore(N.At), N.Message);
    if (const std::optional<Fix> &Remedy = Found.Remedy)
      addHints(startNote(Found, restore(Remedy->Edits.front().At),
                         describe(*Remedy)),
               !IsFixed && shows(restore(Found.At)) && putsHintsOnNote(*Remedy)
                   ? ArrayRef(Remedy->Edits)
                   : ArrayRef<Edit>(),
               /*IsOnNote=*/true);
  }
}

void Reporter::addHints(const DiagnosticBuilder &Builder, ArrayRef<Edit> Edits,
                        bool IsOnNote) {
  for (const Edit &E : Edits)
    if (SourceLocation Begin = placeHint(E, restore(E.At), IsOnNote);
        Begin.isValid())
      Builder << FixItHint::CreateReplacement(
          CharSourceRange::getCharRange(
              Begin, Begin.getLocWithOffset(static_cast<int>(E.Length))),
          E.Text);
}

SourceLocation Reporter::restore(const Location &At) const {
  return Compiler.getSourceManager().getComposedLoc(Files.lookup(At.File->Path),
                                                    At.Offset);
}

static Expected<std::unique_ptr<ASTConsumer>>
createAnalyzer(const std::shared_ptr<Reporter> &Output,
               const SettingsProvider::Overrides &Given) {
  std::shared_ptr<SettingsProvider> Provider;
  if (Error Problem =
          SettingsProvider::create(Given, allCheckNames()).moveInto(Provider))
    return Problem;
  SourceManager &SM = Output->compiler().getSourceManager();
  OptionalFileEntryRef Main = SM.getFileEntryRefForID(SM.getMainFileID());
  StringRef Path = Main ? SM.getFileManager().getCanonicalName(*Main) : "";
  Expected<const Settings &> Config = Provider->forFile(Path);
  if (!Config)
    return Config.takeError();
  // A folder that turns every check off must still compile.
  if (!enablesAnyCheck(*Config))
    return std::make_unique<ASTConsumer>();

  auto Finish = [Output, Provider, Path, &SM](const Summary &Facts,
                                              const Unit &Analysed) {
    // The main file may be standard input.
    UnsavedFiles Text{
        {Path, Shared(SM.getBufferData(SM.getMainFileID()).str())}};
    if (auto Findings = link(Facts, Coverage::Partial, *Provider, Text))
      Output->report(*Findings, Analysed);
    else
      Output->reportError(toString(Findings.takeError()));
  };
  return createUnitAnalyzer(Output->compiler().getPreprocessor(),
                            cantFail(planUnits(Path, *Provider)).front(),
                            Finish);
}

std::unique_ptr<ASTConsumer>
embedAnalyzer(const std::shared_ptr<Reporter> &Output,
              const SettingsProvider::Overrides &Given) {
  auto Analyzer = createAnalyzer(Output, Given);
  if (Analyzer)
    return std::move(*Analyzer);
  Output->reportError(toString(Analyzer.takeError()));
  return std::make_unique<ASTConsumer>();
}

} // namespace attrlint

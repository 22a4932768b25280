//===- Plugin.cpp - The checks inside Clang -------------------------------===//

#include "attrlint/Engine/Engine.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;

namespace attrlint {
namespace {

/// Turns findings into Clang's diagnostics.
class Reporter {
public:
  explicit Reporter(CompilerInstance &Compiler)
      : Diags(Compiler.getDiagnostics()), Compiler(Compiler) {}

  void report(Error Problem) {
    emit(DiagnosticsEngine::Error, {},
         "attrlint: " + toString(std::move(Problem)));
  }

  void report(const Finding &Found) {
    bool Fails = Found.Kind == Severity::Defect && Diags.getWarningsAsErrors();
    // Tools apply the hints of a warning, and never those of a note.
    bool IsSafe = Found.Remedy && Found.Remedy->Level == FixLevel::Safe;
    auto Edits =
        Found.Remedy ? ArrayRef(Found.Remedy->Edits) : ArrayRef<Edit>();
    emit(Fails ? DiagnosticsEngine::Error : DiagnosticsEngine::Warning,
         Found.At, format("{0} [{1}]", Found.Message, Found.Check),
         IsSafe ? Edits : ArrayRef<Edit>());
    for (const Note &N : Found.Notes)
      emit(DiagnosticsEngine::Note, N.At, N.Message);
    if (Found.Remedy)
      emit(DiagnosticsEngine::Note, Found.Remedy->Edits.front().At,
           describe(*Found.Remedy), IsSafe ? ArrayRef<Edit>() : Edits);
  }

private:
  void emit(DiagnosticsEngine::Level Level, const Location &At,
            StringRef Message, ArrayRef<Edit> Edits = {}) {
    // The level is ours to choose, whatever -w or -Werror say.
    DiagnosticBuilder Builder =
        Diags.Report(restore(At), Diags.getCustomDiagID(Level, "%0"));
    Builder.setForceEmit() << Message;
    for (const Edit &E : Edits) {
      SourceLocation Begin = restore(E.At);
      Builder << FixItHint::CreateReplacement(
          CharSourceRange::getCharRange(
              Begin, Begin.getLocWithOffset(static_cast<int>(E.Length))),
          E.Text);
    }
  }

  SourceLocation restore(const Location &At) {
    if (!At)
      return {};
    // Asking by path would rename the file in Clang's messages.
    SourceManager &SM = Compiler.getSourceManager();
    auto [Known, IsNew] = Files.try_emplace(At.File->Path);
    if (IsNew)
      for (FileEntryRef File : llvm::make_first_range(
               llvm::make_range(SM.fileinfo_begin(), SM.fileinfo_end())))
        if (SM.getFileManager().getCanonicalName(File) == At.File->Path)
          Known->second = SM.translateFile(File);
    return SM.getComposedLoc(Known->second, At.Offset);
  }

  DiagnosticsEngine &Diags;
  CompilerInstance &Compiler;
  llvm::StringMap<FileID> Files;
};

class PluginAction final : public PluginASTAction {
public:
  // After code generation, so that nothing we ask of the AST can change it.
  ActionType getActionType() override { return AddAfterMainAction; }

  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &Given) override {
    Arguments = Given;
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    auto Analyzer = createAnalyzer(Compiler);
    if (Analyzer)
      return std::move(*Analyzer);
    Reporter(Compiler).report(Analyzer.takeError());
    return std::make_unique<ASTConsumer>();
  }

private:
  Expected<std::unique_ptr<SettingsProvider>> createProvider() const {
    SettingsProvider::Overrides Given;
    for (StringRef Argument : Arguments) {
      if (Argument.consume_front("checks="))
        Given.Checks += (Argument + ",").str();
      else if (Argument.consume_front("config="))
        Given.File = Argument;
      else
        return failure("unknown plugin argument '{0}'; expected checks=GLOBS "
                       "or config=FILE",
                       Argument);
    }
    return SettingsProvider::create(Given, allCheckNames());
  }

  Expected<std::unique_ptr<ASTConsumer>>
  createAnalyzer(CompilerInstance &Compiler) const {
    // Clang destroys this action before it parses.
    std::shared_ptr<SettingsProvider> Provider;
    if (Error Problem = createProvider().moveInto(Provider))
      return Problem;
    SourceManager &SM = Compiler.getSourceManager();
    OptionalFileEntryRef Main = SM.getFileEntryRefForID(SM.getMainFileID());
    auto Plans = planUnits(
        Main ? SM.getFileManager().getCanonicalName(*Main) : "", *Provider);
    if (!Plans)
      return Plans.takeError();
    return createUnitAnalyzer(Compiler.getPreprocessor(), Plans->front(),
                              [&Compiler, Provider](const Summary &Facts) {
                                Reporter Output(Compiler);
                                auto Findings =
                                    link(Facts, Coverage::Partial, *Provider);
                                if (!Findings)
                                  return Output.report(Findings.takeError());
                                for (const Finding &Found : *Findings)
                                  Output.report(Found);
                              });
  }

  std::vector<std::string> Arguments;
};

} // namespace

static const FrontendPluginRegistry::Add<PluginAction>
    Registration("attrlint", "check GNU attributes and struct layout");

} // namespace attrlint

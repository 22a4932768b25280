//===- Plugin.cpp - The checks inside Clang -------------------------------===//

#include "Reporter.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;

namespace attrlint {
namespace {

class PluginReporter final : public Reporter {
public:
  using Reporter::Reporter;

  void reportError(StringRef Message) override {
    start(DiagnosticsEngine::Error, {}, ("attrlint: " + Message).str());
  }

private:
  DiagnosticBuilder startWarning(const Finding &Found,
                                 SourceLocation At) override {
    bool Fails = Found.Kind == Severity::Defect &&
                 compiler().getDiagnostics().getWarningsAsErrors();
    return start(Fails ? DiagnosticsEngine::Error : DiagnosticsEngine::Warning,
                 At, attrlint::format("{0} [{1}]", Found.Message, Found.Check));
  }

  DiagnosticBuilder startNote(const Finding &, SourceLocation At,
                              StringRef Text) override {
    return start(DiagnosticsEngine::Note, At, Text);
  }

  /// An editor applies one fix at a time, so each is whole.
  std::vector<std::vector<Edit>> hintsFor(const FixPlan &Plan) const override {
    std::vector<std::vector<Edit>> Hints;
    Hints.reserve(Plan.Fixed.size());
    for (const Finding &Found : Plan.Fixed)
      Hints.push_back(Found.Remedy->Edits);
    return Hints;
  }

  DiagnosticBuilder start(DiagnosticsEngine::Level Level, SourceLocation At,
                          StringRef Text) {
    // The level is ours to choose, whatever -w or -Werror say.
    DiagnosticsEngine &Diags = compiler().getDiagnostics();
    DiagnosticBuilder Builder =
        Diags.Report(At, Diags.getCustomDiagID(Level, "%0"));
    Builder.setForceEmit() << Text;
    return Builder;
  }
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
    // Clang destroys this action before it parses.
    auto Output = std::make_shared<PluginReporter>(Compiler);
    SettingsProvider::Overrides Given;
    for (StringRef Argument : Arguments) {
      if (Argument.consume_front("checks="))
        Given.Checks += (Argument + ",").str();
      else if (Argument.consume_front("config="))
        Given.File = Argument;
      else
        Output->reportError(format("unknown plugin argument '{0}'; expected "
                                   "checks=GLOBS or config=FILE",
                                   Argument));
    }
    return embedAnalyzer(Output, Given);
  }

private:
  std::vector<std::string> Arguments;
};

} // namespace

static const FrontendPluginRegistry::Add<PluginAction>
    Registration("attrlint", "check GNU attributes and struct layout");

} // namespace attrlint

//===- Module.cpp - The checks inside clang-tidy --------------------------===//
//
// clang-tidy makes an object for each enabled check and file. The first of ours
// runs the engine and reports under every name; the others do nothing.
//
//===----------------------------------------------------------------------===//

#include "TidyReporter.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;

namespace attrlint {
namespace {

/// Hands over the Sema, which does not yet exist when a check is set up.
class ParseStart final : public PPCallbacks {
public:
  ParseStart(CompilerInstance &Compiler, SemaConsumer &Analyzer)
      : Compiler(Compiler), Waiting(&Analyzer) {}

  void FileChanged(SourceLocation, FileChangeReason, SrcMgr::CharacteristicKind,
                   FileID) override {
    if (SemaConsumer *Analyzer = std::exchange(Waiting, nullptr))
      Analyzer->InitializeSema(Compiler.getSema());
  }

private:
  CompilerInstance &Compiler;
  SemaConsumer *Waiting;
};

class EngineCheck final : public tidy::ClangTidyCheck {
public:
  EngineCheck(StringRef Name, tidy::ClangTidyContext *Context,
              std::shared_ptr<GivenEdits> Edits)
      : ClangTidyCheck(Name, Context), Context(*Context),
        Edits(std::move(Edits)) {}

  void registerPPCallbacks(const SourceManager &, Preprocessor *PP,
                           Preprocessor *) override {
    // clang-tidy chooses the checks, and .attrlint.yaml may turn some off.
    SettingsProvider::Overrides Given{.DefaultChecks = "*"};
    for (StringRef Name : allCheckNames())
      if (!Context.isCheckEnabled(Name))
        Given.Checks += ("-" + Name + ",").str();
    auto &Compiler = static_cast<CompilerInstance &>(PP->getModuleLoader());
    Analyzer =
        embedAnalyzer(createTidyReporter(Compiler, Context, Edits), Given);
    if (auto *Listener = dyn_cast<SemaConsumer>(Analyzer.get()))
      PP->addPPCallbacks(std::make_unique<ParseStart>(Compiler, *Listener));
  }

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Result) override {
    Parsed = Result.Context;
  }

  /// Last, so that nothing we ask of the AST can disturb another check.
  void onEndOfTranslationUnit() override {
    Analyzer->HandleTranslationUnit(*Parsed);
  }

private:
  tidy::ClangTidyContext &Context;
  std::shared_ptr<GivenEdits> Edits;
  std::unique_ptr<ASTConsumer> Analyzer;
  ASTContext *Parsed = nullptr;
};

class Module final : public tidy::ClangTidyModule {
public:
  void addCheckFactories(tidy::ClangTidyCheckFactories &Factories) override {
    auto Edits = std::make_shared<GivenEdits>();
    for (StringRef Name : allCheckNames())
      Factories.registerCheckFactory(Name, std::bind_front(createCheck, Edits));
  }

private:
  static std::unique_ptr<tidy::ClangTidyCheck>
  createCheck(const std::shared_ptr<GivenEdits> &Edits, StringRef Name,
              tidy::ClangTidyContext *Context) {
    if (llvm::any_of(allCheckNames(), [&](StringRef Other) {
          return Other < Name && Context->isCheckEnabled(Other);
        }))
      return std::make_unique<tidy::ClangTidyCheck>(Name, Context);
    return std::make_unique<EngineCheck>(Name, Context, Edits);
  }
};

} // namespace

static const tidy::ClangTidyModuleRegistry::Add<Module>
    Registration("attrlint", "Checks GNU attributes and struct layout.");

} // namespace attrlint

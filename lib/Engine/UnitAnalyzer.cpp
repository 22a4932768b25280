//===- UnitAnalyzer.cpp - Running the checks on one parse -----------------===//

#include "LazyParse.h"
#include "attrlint/Analysis/GccDialect.h"
#include "attrlint/Engine/Engine.h"
#include "clang/Sema/SemaConsumer.h"

namespace attrlint {
namespace {

class UnitAnalyzer final : public clang::SemaConsumer {
public:
  UnitAnalyzer(clang::Preprocessor &PP, UnitOptions Options, UnitReceiver Done)
      : Analysed(PP, *Options.Config), Options(std::move(Options)),
        Done(std::move(Done)), Packer(createStructPacker(PP)) {}

  void InitializeSema(clang::Sema &S) override {
    if (Options.Inert)
      Lazy.emplace(Analysed, S, *Options.Inert);
    Analysed.beginParse(S, Lazy ? &*Lazy : nullptr);
    if (Options.WorkAhead)
      *Options.WorkAhead = [this] { workAhead(); };
    bool HasTemplates = Lazy && S.getLangOpts().CPlusPlus;
    if (HasTemplates || Options.OnToken)
      Analysed.watchTokens([this, HasTemplates](const clang::Token &Tok) {
        if (HasTemplates)
          Lazy->see(Tok);
        if (Options.OnToken)
          Options.OnToken(Tok, Options.Checks);
      });
  }

  clang::ASTMutationListener *GetASTMutationListener() override {
    return Packer.get();
  }

  bool shouldSkipFunctionBody(clang::Decl *Owner) override {
    return Lazy && Lazy->tryToDefer(*Owner);
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef Group) override {
    for (clang::Decl *Each : Group) {
      acceptNakedBody(*Each);
      Analysed.noteFinished(*Each);
      if (Lazy)
        Lazy->see(*Each);
    }
    return true;
  }

  void HandleTranslationUnit(clang::ASTContext &) override {
    bool IsSound = !Analysed.errors().hasFatal();
    if (Lazy && IsSound)
      Lazy->beginChecks();
    Analysed.endParse();
    if (IsSound)
      inspect(Analysed, Options.Checks);
    if (Lazy)
      Lazy->endChecks();
    Summary None;
    Done(IsSound ? Analysed.facts() : None, Analysed);
  }

private:
  void workAhead() {
    // The main file's text may yet change.
    auto Finished = ArrayRef(Analysed.fileScope().OfUser)
                        .drop_front(WorkedAhead)
                        .take_until([&](const clang::Decl *Each) {
                          return Analysed.isInMainFile(Each->getLocation());
                        });
    for (const Check *C : Options.Checks)
      if (C->WorkAhead)
        C->WorkAhead(Analysed, Finished);
    WorkedAhead += Finished.size();
    Analysed.forgetMainFile();
  }

  Unit Analysed;
  UnitOptions Options;
  std::optional<LazyParse> Lazy;
  UnitReceiver Done;
  size_t WorkedAhead = 0;
  std::unique_ptr<clang::ASTMutationListener> Packer;
};

} // namespace

std::unique_ptr<clang::ASTConsumer> createUnitAnalyzer(clang::Preprocessor &PP,
                                                       UnitOptions Options,
                                                       UnitReceiver Done) {
  return std::make_unique<UnitAnalyzer>(PP, std::move(Options),
                                        std::move(Done));
}

bool enablesAnyCheck(const Settings &Config) {
  return llvm::any_of(allChecks(),
                      [&](const Check *C) { return isEnabled(*C, Config); });
}

Expected<std::vector<UnitOptions>> planUnits(ArrayRef<StringRef> Files,
                                             SettingsProvider &Provider,
                                             const Check *Only) {
  std::vector<UnitOptions> Plans;
  for (StringRef File : Files) {
    Expected<const Settings &> Config = Provider.forFile(File);
    if (!Config)
      return Config.takeError();
    Plans.push_back({&*Config});
  }
  std::vector<const Check *> Enabled;
  for (const Check *C : allChecks())
    if (llvm::any_of(Plans, [&](const UnitOptions &Plan) {
          return isEnabled(*C, *Plan.Config);
        }))
      Enabled.push_back(C);
  if (Only)
    Enabled = {Only};
  if (Enabled.empty())
    return failure("no check is enabled");
  for (UnitOptions &Plan : Plans)
    Plan.Checks = Enabled;
  return Plans;
}

} // namespace attrlint

//===- UnitAnalyzer.cpp - Running the checks on one parse -----------------===//

#include "LazyParse.h"
#include "attrlint/Analysis/GccDialect.h"
#include "attrlint/Engine/Engine.h"
#include "clang/Sema/SemaConsumer.h"

namespace attrlint {
namespace {

class UnitAnalyzer final : public clang::SemaConsumer {
public:
  UnitAnalyzer(clang::Preprocessor &PP, UnitOptions Options,
               std::function<void(Summary)> Done)
      : Analysed(PP, *Options.Config), Options(std::move(Options)),
        Done(std::move(Done)), Packer(createStructPacker(PP)) {
    if (this->Options.OnToken)
      Analysed.watchTokens([this](const clang::Token &Tok) {
        this->Options.OnToken(Tok, this->Options.Checks);
      });
  }

  void InitializeSema(clang::Sema &S) override {
    if (Options.Inert)
      Lazy.emplace(Analysed, S, *Options.Inert);
    Analysed.beginParse(S, Lazy ? &*Lazy : nullptr);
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
    const WrittenAttributes &Written = Analysed.attributes();
    Analysed.record(PackingCount{
        Written.packPragmas().size() +
        llvm::count_if(Written.all(), [](const WrittenAttribute &Each) {
          return Each.Name == "packed";
        })});
    Done(Analysed.takeFacts());
  }

private:
  Unit Analysed;
  UnitOptions Options;
  std::optional<LazyParse> Lazy;
  std::function<void(Summary)> Done;
  std::unique_ptr<clang::ASTMutationListener> Packer;
};

} // namespace

std::unique_ptr<clang::ASTConsumer>
createUnitAnalyzer(clang::Preprocessor &PP, UnitOptions Options,
                   std::function<void(Summary)> Done) {
  return std::make_unique<UnitAnalyzer>(PP, std::move(Options),
                                        std::move(Done));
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
          return Plan.Config->Checks.enables(C->Name, C->IsOnByDefault);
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

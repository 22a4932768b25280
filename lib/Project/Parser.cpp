//===- Parser.cpp - Parsing one file, with no side effects ----------------===//

#include "Parser.h"
#include "GnuVersion.h"
#include "TypeTables.h"
#include "attrlint/Analysis/GccDialect.h"
#include "attrlint/Analysis/Unit.h"
#include "attrlint/Project/Database.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Pragma.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace attrlint {
namespace {

class ErrorLog final : public DiagnosticConsumer {
public:
  ErrorLog(Attempt &Outcome, const Setup &How, const CompilerInstance &Compiler)
      : Outcome(Outcome), How(How), Compiler(Compiler) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    constexpr unsigned MostShown = 5;
    if (Level < DiagnosticsEngine::Error || (How.Gcc && isFineForGcc(Info)))
      return;
    Outcome.HasLateError |=
        Compiler.hasSema() && Compiler.getSema().LateTemplateParser &&
        Info.getLocation().isValid() &&
        !Info.getSourceManager().isInMainFile(Info.getLocation());
    Parsed &Result = Outcome.Result;
    if (++Result.ErrorCount > MostShown)
      return;
    SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    std::string Place;
    if (Info.hasSourceManager() && Info.getLocation().isValid()) {
      const SourceManager &SM = Info.getSourceManager();
      PresumedLoc At = SM.getPresumedLoc(SM.getFileLoc(Info.getLocation()));
      if (At.isValid() && At.getFilename()[0] != '<')
        Place = format(
            "{0}:{1}:{2}: ", resolvePath(At.getFilename(), How.Directory),
            At.getLine(), At.getColumn());
    }
    Result.Errors.push_back(format("{0}error: {1}", Place, Message));
  }

private:
  Attempt &Outcome;
  const Setup &How;
  const CompilerInstance &Compiler;
};

class AnalysisAction final : public ASTFrontendAction {
public:
  using Factory = llvm::function_ref<std::unique_ptr<ASTConsumer>()>;
  explicit AnalysisAction(Factory Create) : Create(Create) {}

  void EndSourceFile() override {
    if (!getCompilerInstance().getFrontendOpts().DisableFree)
      ASTFrontendAction::EndSourceFile();
  }

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return Create();
  }

private:
  Factory Create;
};

} // namespace

/// CMake's list of precompiled headers calls itself a system header, which all
/// that it includes would inherit.
static void uncoverPrecompiledHeaders(PreprocessorOptions &Options,
                                      llvm::vfs::FileSystem &Files) {
  for (const std::string &Path : Options.Includes) {
    if (!llvm::sys::path::filename(Path).starts_with("cmake_pch"))
      continue;
    auto List = Files.getBufferForFile(Path);
    if (!List)
      continue;
    std::string Text;
    for (StringRef Line : llvm::split((*List)->getBuffer(), '\n'))
      Text += (Line.contains("system_header") ? "" : Line.str()) + '\n';
    Options.addRemappedFile(
        Path, llvm::MemoryBuffer::getMemBufferCopy(Text, Path).release());
  }
}

/// Warnings are off in any case. After one such pragma, Clang would search for
/// the state in force whenever it thinks of a warning.
static void ignoreDiagnosticPragmas(Preprocessor &PP) {
  for (StringRef Namespace : {"GCC", "clang"}) {
    auto *Ignoring = new EmptyPragmaHandler("diagnostic");
    // This goes by the name.
    PP.RemovePragmaHandler(Namespace, Ignoring);
    PP.AddPragmaHandler(Namespace, Ignoring);
  }
}

std::vector<const Check *> checksOf(const Setup &How) {
  std::vector<const Check *> All = allInspections(), Chosen;
  for (unsigned Index : How.Checks)
    Chosen.push_back(All[Index]);
  return Chosen;
}

void readArguments(const Setup &How, CompilerInvocation &Invocation,
                   DiagnosticConsumer &Errors) {
  DiagnosticOptions Options;
  DiagnosticsEngine Diags(DiagnosticIDs::create(), Options, &Errors,
                          /*ShouldOwnClient=*/false);
  CompilerInvocation::CreateFromArgs(
      Invocation,
      llvm::map_to_vector(How.Arguments, std::mem_fn(&std::string::c_str)),
      Diags);
}

static size_t countPacking(const WrittenAttributes &Written) {
  return Written.packPragmas().size() +
         llvm::count_if(Written.all(), [](const WrittenAttribute &Each) {
           return Each.Name == "packed";
         });
}

Attempt FileParser::attempt(const Setup &How, StringRef Path, Reading Manner,
                            Steering *Steer) {
  Manner.IsLazy &= !How.IsPlain;
  Attempt Outcome{.Manner = Manner};
  Settings Config{How.Options};
  UnitOptions Options{&Config, checksOf(How),
                      Manner.IsLazy ? &Inert[How.Dialect] : nullptr};

  auto Instance = std::make_unique<CompilerInstance>();
  CompilerInstance &Compiler = *Instance;
  ErrorLog Errors(Outcome, How, Compiler);
  readArguments(How, Compiler.getInvocation(), Errors);
  auto &Inputs = Compiler.getFrontendOpts().Inputs;
  Inputs = {FrontendInputFile(Path, Inputs.front().getKind())};
  Compiler.getFrontendOpts().SkipFunctionBodies = Manner.IsLazy;
  auto FileSystem = Files.fileSystem(How.Directory);
  uncoverPrecompiledHeaders(Compiler.getPreprocessorOpts(), *FileSystem);
  // The text is the steering's to give, and the file need not exist.
  if (Steer)
    Compiler.getPreprocessorOpts().addRemappedFile(
        Path, llvm::MemoryBuffer::getMemBuffer("").release());
  Compiler.createVirtualFileSystem(FileSystem, &Errors);
  Compiler.createDiagnostics(&Errors, /*ShouldOwnClient=*/false);

  auto Create = [&] {
    reserveTypeTables(Compiler.getASTContext());
    Preprocessor &PP = Compiler.getPreprocessor();
    ignoreDiagnosticPragmas(PP);
    if (How.Gcc && !Manner.IsAsClang)
      PP.addPPCallbacks(showGnuVersion(*How.Gcc, PP));
    if (Steer)
      Steer->begin(Compiler, Options);
    return createUnitAnalyzer(
        PP, Options, [&](const Summary &Facts, const Unit &Analysed) {
          if (Outcome.Result.ErrorCount != 0 || Manner.IsAsClang)
            Outcome.Packing = countPacking(Analysed.attributes());
          Outcome.Result.Facts = Facts.encode(How.Root);
          if (Steer)
            Steer->end(Analysed);
        });
  };
  AnalysisAction Action(Create);
  Compiler.ExecuteAction(Action);
  if (Compiler.getFrontendOpts().DisableFree)
    llvm::BuryPointer(std::move(Instance));
  Outcome.Result.Inputs = Files.inputs(How.Root);
  return Outcome;
}

Attempt FileParser::attemptSoundly(const Setup &How, StringRef Path,
                                   bool IsAsClang) {
  Attempt Lazy = attempt(How, Path, {IsAsClang});
  if (Lazy.HasLateError && Lazy.Manner.IsLazy)
    return attempt(How, Path, {IsAsClang, /*IsLazy=*/false});
  return Lazy;
}

Attempt FileParser::parse(const Setup &How, StringRef Path) {
  Attempt AsGcc = attemptSoundly(How, Path, /*IsAsClang=*/false);
  if (AsGcc.Result.ErrorCount == 0 || !How.Gcc)
    return AsGcc;
  // Behind a test for GCC may be something that Clang lacks. But a reading that
  // loses packing has other layouts, and must not pass for the real one.
  Attempt AsClang = attemptSoundly(How, Path, /*IsAsClang=*/true);
  if (AsClang.Packing < AsGcc.Packing)
    return AsGcc;
  if (AsClang.Result.ErrorCount == 0)
    return AsClang;
  if (AsClang.Result.ErrorCount < AsGcc.Result.ErrorCount)
    AsGcc.Manner = AsClang.Manner;
  return AsGcc;
}

} // namespace attrlint

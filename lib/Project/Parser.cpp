//===- Parser.cpp - Parsing one file, with no side effects ----------------===//

#include "Parser.h"
#include "GnuVersion.h"
#include "attrlint/Engine/InertBodies.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace attrlint {
namespace {

class ErrorLog final : public DiagnosticConsumer {
public:
  ErrorLog(ParsedFile &Result, StringRef Directory)
      : Result(Result), Directory(Directory) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    constexpr unsigned MostShown = 5;
    if (Level < DiagnosticsEngine::Error || ++Result.ErrorCount > MostShown)
      return;
    SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    std::string Place;
    if (Info.hasSourceManager() && Info.getLocation().isValid()) {
      const SourceManager &SM = Info.getSourceManager();
      PresumedLoc At = SM.getPresumedLoc(SM.getFileLoc(Info.getLocation()));
      if (At.isValid() && At.getFilename()[0] != '<')
        Place =
            format("{0}:{1}:{2}: ", resolvePath(At.getFilename(), Directory),
                   At.getLine(), At.getColumn());
    }
    Result.Errors.push_back(format("{0}error: {1}", Place, Message));
  }

private:
  ParsedFile &Result;
  StringRef Directory;
};

class AnalysisAction final : public ASTFrontendAction {
public:
  AnalysisAction(const Toolchain *Gcc, const UnitOptions &Options,
                 Summary &Facts)
      : Gcc(Gcc), Options(Options), Facts(Facts) {}

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    if (Gcc)
      PP.addPPCallbacks(showGnuVersion(*Gcc, PP));
    return createUnitAnalyzer(
        PP, Options, [this](Summary Found) { Facts = std::move(Found); });
  }

private:
  const Toolchain *Gcc;
  const UnitOptions &Options;
  Summary &Facts;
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

static ParsedFile parseOnce(const Command &Entry,
                            const CompilerInvocation &Invocation,
                            const Toolchain *Gcc, const UnitOptions &Given,
                            const UnsavedFiles &Unsaved) {
  ParsedFile Result;
  ErrorLog Errors(Result, Entry.Directory);
  // The real file system would share the working directory among threads.
  IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files =
      llvm::vfs::createPhysicalFileSystem();
  if (std::error_code Problem =
          Files->setCurrentWorkingDirectory(Entry.Directory))
    return {.Errors = {Problem.message()}, .ErrorCount = 1};

  CompilerInstance Compiler(std::make_shared<CompilerInvocation>(Invocation));
  uncoverPrecompiledHeaders(Compiler.getPreprocessorOpts(), *Files);
  for (const auto &[Path, Text] : Unsaved)
    Compiler.getPreprocessorOpts().addRemappedFile(
        Path, llvm::MemoryBuffer::getMemBuffer(*Text, Path).release());
  thread_local InertBodies Inert;
  UnitOptions Options = Given;
  if (!getenv("PLAIN")) Options.Inert = &Inert;
  Compiler.getFrontendOpts().SkipFunctionBodies = Options.Inert != nullptr;
  Compiler.createVirtualFileSystem(Files, &Errors);
  Compiler.createDiagnostics(&Errors, /*ShouldOwnClient=*/false);
  AnalysisAction Action(Gcc, Options, Result.Facts);
  Compiler.ExecuteAction(Action);
  if (Compiler.hasSourceManager())
    for (auto It = Compiler.getSourceManager().fileinfo_begin();
         It != Compiler.getSourceManager().fileinfo_end(); ++It)
      Result.FilesRead.emplace_back(
          It->first.getFileEntry().tryGetRealPathName());
  return Result;
}

ParsedFile parseFile(const Command &Entry, const Translation &How,
                     const UnitOptions &Options, const UnsavedFiles &Unsaved) {
  ParsedFile Result =
      parseOnce(Entry, *How.Invocation, How.Gcc, Options, Unsaved);
  if (Result.ErrorCount == 0 || !How.Gcc)
    return Result;
  // Behind a test for GCC may be something that Clang lacks. But a reading that
  // loses packing has other layouts, and must not pass for the real one.
  ParsedFile AsClang =
      parseOnce(Entry, *How.Invocation, nullptr, Options, Unsaved);
  bool IsFaithful =
      AsClang.ErrorCount == 0 &&
      AsClang.Facts.all<PackingCount>() >= Result.Facts.all<PackingCount>();
  return std::move(IsFaithful ? AsClang : Result);
}

} // namespace attrlint

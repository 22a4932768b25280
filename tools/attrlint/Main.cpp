//===- Main.cpp - The standalone tool -------------------------------------===//

#include "Commands.h"
#include "Console.h"
#include "Usage.h"
#include "attrlint/Project/Worker.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include <csignal>

using namespace attrlint;

static Expected<ExitStatus> run(ArrayRef<const char *> Arguments) {
  Expected<Options> Given = parseOptions(Arguments);
  if (!Given)
    return Given.takeError();
  switch (Given->Wanted) {
  case Options::Action::Check:
    return Given->FillsShard ? runShard(*Given) : runCheck(*Given);
  case Options::Action::Layout:
    return runLayout(*Given);
  case Options::Action::Explain:
    return runExplain(*Given);
  case Options::Action::Lsp:
    return runLsp(*Given);
  case Options::Action::Help:
    printHelp(llvm::outs());
    break;
  case Options::Action::DumpConfig:
    return runDumpConfig(*Given);
  case Options::Action::PluginPath:
    return runPrintLibrary("attrlint-plugin.so");
  case Options::Action::TidyPath:
    return runPrintLibrary("attrlint-tidy.so");
  case Options::Action::ManPage:
    printManPage(llvm::outs());
    break;
  case Options::Action::Completion:
    printCompletion(Given->Shell, llvm::outs());
    break;
  case Options::Action::Version:
    llvm::outs() << "attrlint " ATTRLINT_VERSION " (LLVM " LLVM_VERSION_STRING
                    ")\n";
    break;
  }
  return ExitStatus::Clean;
}

int main(int Count, const char **Arguments) {
  if (Count == 2 && Arguments[1] == WorkerArgument)
    runWorker();
  llvm::CrashRecoveryContext::Enable();
  // Past a limit on file size, a write is to fail as on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  chooseColours();
  ExitStatus Status = ExitStatus::Trouble;
  if (Error Problem = run(ArrayRef(Arguments + 1, Count - 1)).moveInto(Status))
    printError(toString(std::move(Problem)));

  llvm::outs().flush();
  if (std::error_code Problem = llvm::outs().error()) {
    llvm::outs().clear_error();
    printError("cannot write the output: " + Problem.message());
    Status = ExitStatus::Trouble;
  }
  if (llvm::errs().has_error()) {
    llvm::errs().clear_error();
    Status = ExitStatus::Trouble;
  }
  return static_cast<int>(Status);
}

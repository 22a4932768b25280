//===- LspCommand.cpp - attrlint lsp --------------------------------------===//

#include "Commands.h"
#include "attrlint/Checks/Check.h"
#include "attrlint/Server/Server.h"

namespace attrlint {

Expected<ExitStatus> runLsp(const Options &Given) {
  if (!Given.Operands.empty() || Given.AppliesFixes || Given.PrintsDiff)
    return failure("lsp takes no files, --fix or --diff; the editor opens and "
                   "changes files");
  // A settings file can be mended while the server runs, but an option cannot.
  if (Error Problem =
          CheckFilter().append(Given.Overrides.Checks, allCheckNames()))
    return Problem;
  bool WasShutDown = serve({Given.BuildFolder, Given.CompileFlags,
                            Given.Overrides, Given.Project, Given.CacheLine},
                           stdin, llvm::outs());
  // The protocol asks for status 1 otherwise.
  return WasShutDown ? ExitStatus::Clean : ExitStatus::Findings;
}

} // namespace attrlint

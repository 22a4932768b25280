//===- Commands.h - What the tool can be asked to do ----------------------===//

#ifndef ATTRLINT_TOOLS_ATTRLINT_COMMANDS_H
#define ATTRLINT_TOOLS_ATTRLINT_COMMANDS_H

#include "Options.h"

namespace attrlint {

/// The manual's page on a check, or nothing.
StringRef pageOf(StringRef Check);

enum class ExitStatus : uint8_t { Clean = 0, Findings = 1, Trouble = 2 };

Expected<ExitStatus> runCheck(const Options &Given);
Expected<ExitStatus> runDumpConfig(const Options &Given);
Expected<ExitStatus> runPrintLibrary(StringRef Name);
Expected<ExitStatus> runShard(const Options &Given);
Expected<ExitStatus> runLayout(const Options &Given);
Expected<ExitStatus> runExplain(const Options &Given);
Expected<ExitStatus> runLsp(const Options &Given);

} // namespace attrlint

#endif // ATTRLINT_TOOLS_ATTRLINT_COMMANDS_H

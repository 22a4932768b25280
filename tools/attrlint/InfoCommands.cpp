//===- InfoCommands.cpp - Printing settings and installed paths -----------===//

#include "Commands.h"
#include "attrlint/Engine/Engine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace attrlint {

namespace fs = llvm::sys::fs;

Expected<ExitStatus> runDumpConfig(const Options &Given) {
  if (Given.Operands.size() > 1)
    return failure("--dump-config takes one file or folder");
  std::string Path = Given.Operands.empty() ? "." : Given.Operands.front();
  if (!fs::exists(Path))
    return failure("no such file or folder: '{0}'", Path);
  auto Provider = SettingsProvider::create(Given.Overrides, allCheckNames());
  if (!Provider)
    return Provider.takeError();
  Expected<const Settings &> Found = (*Provider)->forFile(
      resolvePath(Path) + (fs::is_directory(Path) ? "/any" : ""));
  if (!Found)
    return Found.takeError();

  Settings Config = *Found;
  llvm::append_range(Config.ExtraArguments, Given.Project.ExtraArguments);
  std::vector<StringRef> Enabled;
  for (const Check *C : allChecks())
    if (isEnabled(*C, Config))
      Enabled.push_back(C->Name);
  printSettings(Config, Enabled, llvm::outs());
  return ExitStatus::Clean;
}

/// A build and an installation both have `bin` beside `lib`.
Expected<ExitStatus> runPrintLibrary(StringRef Name) {
  std::string Tool = fs::getMainExecutable(
      "attrlint", reinterpret_cast<void *>(&runPrintLibrary));
  std::string Path =
      resolvePath(("../lib/" + Name).str(), llvm::sys::path::parent_path(Tool));
  if (!fs::exists(Path))
    return failure("'{0}' is missing", Path);
  llvm::outs() << Path << '\n';
  return ExitStatus::Clean;
}

} // namespace attrlint

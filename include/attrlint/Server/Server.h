//===- Server.h - The language server -------------------------------------===//

#ifndef ATTRLINT_SERVER_SERVER_H
#define ATTRLINT_SERVER_SERVER_H

#include "attrlint/Project/Project.h"
#include <cstdio>

namespace attrlint {

struct ServerOptions {
  /// The database of every file. If empty, each file has the nearest.
  std::string BuildFolder;
  /// Compile every file, in place of any database.
  std::optional<std::vector<std::string>> CompileFlags;
  SettingsProvider::Overrides Overrides;
  ProjectOptions Project;
  /// In bytes.
  unsigned CacheLine = 64;
};

/// Serves until the client leaves. False if it left without a shutdown.
bool serve(const ServerOptions &Options, std::FILE *In, llvm::raw_ostream &Out);

} // namespace attrlint

#endif // ATTRLINT_SERVER_SERVER_H

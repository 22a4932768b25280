//===- Database.h - The compile commands of a project ---------------------===//

#ifndef ATTRLINT_PROJECT_DATABASE_H
#define ATTRLINT_PROJECT_DATABASE_H

#include "attrlint/Core/LLVM.h"
#include <string>
#include <vector>

namespace attrlint {

struct Command {
  /// Absolute.
  std::string Directory;
  /// Absolute, with symbolic links resolved if the file exists.
  std::string File;
  /// The file as the command names it, which `#include "x.h"` starts from.
  std::string FileAsGiven;
  /// Starts with the compiler, or with a launcher such as ccache.
  std::vector<std::string> Arguments;

  auto operator<=>(const Command &) const = default;
};

struct Database {
  /// Those that compile C or C++, sorted, each once.
  std::vector<Command> Commands;
  /// Where the database lies. Empty if the commands came from the user.
  std::string Folder;
  /// Those for assembly and other languages, sorted, each once. They are not
  /// checked, but their symbols count.
  std::vector<Command> Others;
  /// Those that an editor has open, absolute. They count as the project's tree.
  std::vector<std::string> OpenedFolders;
};

inline constexpr llvm::StringLiteral DatabaseName = "compile_commands.json";

/// Where a database is looked for from Start, which is absolute. Nearest first.
std::vector<std::string> databaseCandidates(StringRef Start);

/// Location is a compile_commands.json or its folder. If it is empty, the
/// current folder, its `build` folder and those of its parents are tried.
Expected<Database> loadDatabase(StringRef Location);

/// Compiles each of Files with Flags, as Clang would.
Expected<Database> makeDatabase(ArrayRef<std::string> Files,
                                ArrayRef<std::string> Flags);

/// Path, made absolute from Directory and with links resolved if it exists.
std::string resolvePath(StringRef Path, StringRef Directory = ".");

} // namespace attrlint

#endif // ATTRLINT_PROJECT_DATABASE_H

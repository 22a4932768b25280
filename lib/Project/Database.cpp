//===- Database.cpp - The compile commands of a project -------------------===//

#include "attrlint/Project/Database.h"
#include "CommandLine.h"
#include "attrlint/Core/Text.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace attrlint {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

std::string resolvePath(StringRef Path, StringRef Directory) {
  llvm::SmallString<256> Absolute(Path), Real;
  if (path::is_relative(Path))
    path::append(Absolute = Directory, Path);
  if (!fs::real_path(Absolute, Real))
    return Real.str().str();
  if (!fs::make_absolute(Absolute))
    path::remove_dots(Absolute, /*remove_dot_dot=*/true);
  return Absolute.str().str();
}

std::vector<std::string> databaseCandidates(StringRef Start) {
  std::vector<std::string> Paths;
  for (StringRef Folder = Start; !Folder.empty();
       Folder = path::parent_path(Folder))
    for (StringRef Below : {"/", "/build/"})
      Paths.push_back((Folder.rtrim('/') + Below + DatabaseName).str());
  return Paths;
}

static Expected<std::string> findDatabase(StringRef Location) {
  if (!Location.empty())
    return fs::is_directory(Location)
               ? (Location.rtrim('/') + "/" + DatabaseName).str()
               : Location.str();
  for (const std::string &Path : databaseCandidates(resolvePath(".")))
    if (fs::exists(Path))
      return Path;
  return failure("no {0} in this folder, in build/ or further up; name its "
                 "folder with -p, or give flags: attrlint FILE... -- FLAGS",
                 DatabaseName);
}

static Expected<std::vector<clang::tooling::CompileCommand>>
readCommands(StringRef Path) {
  auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return failure("cannot read '{0}': {1}", Path, Buffer.getError().message());
  StringRef Text = (*Buffer)->getBuffer();
  Text.consume_front(ByteOrderMark);
  if (Text.trim().empty())
    return failure("'{0}' is empty", Path);

  // Clang reads the file as YAML, and takes what precedes a syntax error for
  // the whole. Paths need not be UTF-8, so Clang still gets the raw bytes.
  if (Error Problem = llvm::json::parse(llvm::json::isUTF8(Text)
                                            ? Text.str()
                                            : llvm::json::fixUTF8(Text))
                          .takeError())
    return failure("'{0}' is not valid JSON: {1}", Path,
                   toString(std::move(Problem)));
  std::string Problem;
  auto Parsed = clang::tooling::JSONCompilationDatabase::loadFromBuffer(
      Text, Problem, clang::tooling::JSONCommandLineSyntax::Gnu);
  if (!Parsed)
    return failure("'{0}' is not a compilation database: {1}", Path, Problem);
  return Parsed->getAllCompileCommands();
}

Expected<Database> loadDatabase(StringRef Location) {
  std::string Path;
  std::vector<clang::tooling::CompileCommand> Entries;
  if (Error Problem = findDatabase(Location).moveInto(Path))
    return Problem;
  if (Error Problem = readCommands(Path).moveInto(Entries))
    return Problem;

  Database Result{.Folder = resolvePath(path::parent_path(Path))};
  for (clang::tooling::CompileCommand &Entry : Entries) {
    if (Entry.CommandLine.empty())
      return failure("'{0}' has an empty command for '{1}'", Path,
                     Entry.Filename);
    if (isSubCommand(Entry.CommandLine))
      continue;
    std::vector<Command> &List =
        compilesSource(Entry.CommandLine, Entry.Filename) ? Result.Commands
                                                          : Result.Others;
    std::string Directory = resolvePath(Entry.Directory, Result.Folder);
    List.push_back({Directory, resolvePath(Entry.Filename, Directory),
                    Entry.Filename, std::move(Entry.CommandLine)});
  }
  if (Result.Commands.empty())
    return failure("'{0}' lists no C or C++ file", Path);
  for (std::vector<Command> *List : {&Result.Commands, &Result.Others}) {
    llvm::sort(*List);
    List->erase(llvm::unique(*List), List->end());
  }
  return Result;
}

Expected<Database> makeDatabase(ArrayRef<std::string> Files,
                                ArrayRef<std::string> Flags) {
  if (Files.empty())
    return failure("name at least one file before '--'");
  Database Result;
  for (const std::string &File : Files) {
    Command Entry{resolvePath("."), resolvePath(File), File, {"clang"}};
    llvm::append_range(Entry.Arguments, Flags);
    if (fs::is_directory(File))
      return failure("'{0}' is a folder; name files before '--'", File);
    if (!compilesSource(Entry.Arguments, File))
      return failure("'{0}' is not a C or C++ file; give its language with -x",
                     File);
    Result.Commands.push_back(std::move(Entry));
  }
  return Result;
}

} // namespace attrlint

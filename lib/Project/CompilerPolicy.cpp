//===- CompilerPolicy.cpp - Which compilers may be run --------------------===//

#include "CompilerPolicy.h"
#include "attrlint/Core/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include <set>

namespace attrlint {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

CompilerFamily familyOf(StringRef Compiler) {
  StringRef Name = path::filename(Compiler);
  Name.consume_back(".exe");
  if (!Name.consume_back("-posix"))
    Name.consume_back("-win32");
  Name = Name.rtrim("0123456789.-");
  Name = Name.substr(Name.rfind('-') + 1);
  if (Name == "clang" || Name == "clang++")
    return CompilerFamily::Clang;
  if (llvm::is_contained<StringRef>({"gcc", "g++", "cc", "c++"}, Name))
    return CompilerFamily::Gcc;
  return CompilerFamily::Unknown;
}

/// Toolchains live below these folders, so none can count as a project's tree
/// merely by holding its sources and its build.
static bool holdsMoreThanAProject(StringRef Folder) {
  llvm::SmallString<128> Home;
  return Folder.count('/') < 2 ||
         (path::home_directory(Home) && isWithin(resolvePath(Home), Folder));
}

Expected<CompilerPolicy>
CompilerPolicy::create(const Database &Project,
                       ArrayRef<std::string> AdmittedGlobs) {
  CompilerPolicy Policy;
  for (const std::string &Glob : AdmittedGlobs)
    if (Error Problem = llvm::GlobPattern::create(Glob).moveInto(
            Policy.Admitted.emplace_back()))
      return failure("--query-driver={0}: {1}", Glob,
                     toString(std::move(Problem)));

  auto Entries = llvm::concat<const Command>(Project.Commands, Project.Others);
  std::string Current = resolvePath(".");
  std::set<std::string> Roots;
  if (!Project.Folder.empty() && Project.Folder != "/")
    Roots.insert(Project.Folder);
  for (const std::string &Folder : Project.OpenedFolders)
    if (Folder != "/")
      Roots.insert(Folder);
  // The tree reaches up to the checkout, and to where the build folder meets
  // the sources or the user.
  for (StringRef Folder = Project.Folder; !Folder.empty();
       Folder = path::parent_path(Folder)) {
    StringRef Parent = path::parent_path(Folder);
    auto JoinsAtParent = [&](StringRef Path) {
      return isWithin(Path, Parent) && !isWithin(Path, Folder);
    };
    if (Parent.size() > 1 && fs::exists(Parent + "/.git") &&
        (Parent.count('/') == 1 || !holdsMoreThanAProject(Parent)))
      Roots.insert(Parent.str());
    if (!holdsMoreThanAProject(Parent) &&
        (Parent == Current || llvm::any_of(Entries, [&](const Command &Entry) {
           return JoinsAtParent(Entry.File);
         })))
      Roots.insert(Parent.str());
  }
  // A source tree may also lie apart from its build.
  std::set<StringRef> Visited;
  for (const Command &Entry : Entries)
    for (StringRef Folder = path::parent_path(Entry.File);
         Visited.insert(Folder).second && !holdsMoreThanAProject(Folder);
         Folder = path::parent_path(Folder))
      if (Folder == path::parent_path(Entry.File) || Folder == Current ||
          fs::exists(Folder + "/.git"))
        Roots.insert(Folder.str());

  for (const std::string &Root : Roots)
    if (Policy.Roots.empty() || !isWithin(Root, Policy.Roots.back()))
      Policy.Roots.push_back(Root);
  return Policy;
}

bool CompilerPolicy::isInProject(StringRef Path) const {
  return llvm::any_of(Roots,
                      [&](StringRef Root) { return isWithin(Path, Root); });
}

Expected<CompilerPolicy::Program>
CompilerPolicy::locate(StringRef Compiler, StringRef Directory) const {
  std::string Found = Compiler.str();
  if (!Compiler.contains('/')) {
    llvm::ErrorOr<std::string> OnPath = llvm::sys::findProgramByName(Compiler);
    Found = OnPath ? *OnPath : "";
    Directory = ".";
  }
  // A driver goes by its own name, so only the folder is resolved.
  std::string Path = (resolvePath(path::parent_path(Found), Directory) + "/" +
                      path::filename(Found))
                         .str();
  if (Found.empty() || !fs::can_execute(Path))
    return failure("the compiler '{0}' was not found, so its target and "
                   "headers are unknown; install it, or pass "
                   "--extra-arg=--target=TRIPLE",
                   Compiler);

  if (llvm::any_of(Admitted, [&](const llvm::GlobPattern &Glob) {
        return Glob.match(Path) || Glob.match(Compiler);
      }))
    return Program{Path, /*IsAdmitted=*/true};
  StringRef Objection;
  if (familyOf(Path) == CompilerFamily::Unknown)
    Objection = "is not named like GCC or Clang";
  else if (isInProject(Path) || isInProject(resolvePath(Path)))
    Objection = "lies inside the project";
  else
    return Program{Path};
  return failure("the compiler '{0}' {1}, so it was not run to learn its "
                 "target and headers; if you trust it, pass "
                 "--query-driver='{2}'",
                 Compiler, Objection, Path);
}

} // namespace attrlint

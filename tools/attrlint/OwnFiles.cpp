//===- OwnFiles.cpp - Which files are the user's to change ----------------===//

#include "OwnFiles.h"
#include "attrlint/Core/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace attrlint {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// Whether unrelated projects lie side by side in Folder.
static bool isCommonGround(StringRef Folder) {
  llvm::SmallString<128> Home;
  if (path::home_directory(Home) && isWithin(resolvePath(Home), Folder))
    return true;
  return llvm::any_of(ArrayRef<StringRef>{"/home", "/opt", "/tmp",
                                          "/usr/local/src", "/usr/src",
                                          "/var/tmp"},
                      [&](StringRef Known) { return isWithin(Known, Folder); });
}

/// The top of the nearest checkout that holds Folder, or nothing.
static StringRef checkoutOf(StringRef Folder) {
  for (; !isCommonGround(Folder); Folder = path::parent_path(Folder))
    for (StringRef Mark : {"/.git", "/.hg", "/.jj", "/.svn"})
      if (fs::exists(Folder + Mark))
        return Folder;
  return "";
}

/// The source folder that CMake recorded in BuildFolder, or nothing.
static std::string cmakeSourceFolder(StringRef BuildFolder) {
  if (auto Cache = llvm::MemoryBuffer::getFile(BuildFolder + "/CMakeCache.txt"))
    for (llvm::line_iterator Lines(**Cache); !Lines.is_at_end(); ++Lines)
      if (StringRef Line = *Lines;
          Line.consume_front("CMAKE_HOME_DIRECTORY:INTERNAL="))
        return resolvePath(Line);
  return "";
}

/// The folders of the compiled files, without those that are generated.
static std::set<StringRef> sourceFolders(const Database &Project) {
  bool HoldsOnlyOutput = path::filename(Project.Folder) == "build";
  std::set<StringRef> Folders;
  for (const Command &Entry : Project.Commands)
    if (!HoldsOnlyOutput || !isWithin(Entry.File, Project.Folder))
      Folders.insert(path::parent_path(Entry.File));
  return Folders;
}

OwnFiles::OwnFiles(const Database &Project, const Options &Given) {
  if (!Project.Folder.empty()) {
    addTreeAround(Project.Folder);
    // A search may have come up from any subfolder, so only with -p does the
    // current folder say where the sources are.
    if (!Given.BuildFolder.empty())
      addTreeAround(resolvePath("."));
    if (std::string Folder = cmakeSourceFolder(Project.Folder); !Folder.empty())
      addTreeAround(Folder);
    else
      addNearestSources(Project);
  }
  addTreeAround(resolvePath("."));
  for (const std::string &Operand : Given.Operands) {
    std::string Path = resolvePath(Operand);
    Trees.insert(Path);
    if (Given.CompileFlags)
      addTreeAround(path::parent_path(Path));
  }
}

void OwnFiles::addTreeAround(StringRef Folder) {
  if (isCommonGround(Folder))
    Shallow.emplace(Folder);
  else if (StringRef Checkout = checkoutOf(Folder); !Checkout.empty())
    Trees.emplace(Checkout);
  else
    Trees.emplace(Folder);
}

/// For a build that lies apart from all of its sources.
void OwnFiles::addNearestSources(const Database &Project) {
  std::set<StringRef> Folders = sourceFolders(Project);
  if (Folders.empty() || llvm::any_of(Folders, [&](StringRef Folder) {
        return contains((Folder + "/any").str());
      }))
    return;

  // Where the build meets the nearest of them, or else where they all meet.
  StringRef Near;
  for (StringRef Folder : Folders)
    if (StringRef Joint = commonFolder(Project.Folder, Folder);
        Joint.size() > Near.size() && !isCommonGround(Joint))
      Near = Joint;
  std::erase_if(Folders,
                [&](StringRef Folder) { return !isWithin(Folder, Near); });
  StringRef Common = *Folders.begin();
  for (StringRef Folder : Folders)
    Common = commonFolder(Common, Folder);

  if (StringRef Checkout = checkoutOf(Common); !Checkout.empty())
    Trees.emplace(Checkout);
  // Of a checkout and something beside it, either may be the user's.
  else if (llvm::all_of(Folders, [](StringRef Folder) {
             return checkoutOf(Folder).empty();
           }))
    addTreeAround(Near.empty() ? Common : Near);
}

bool OwnFiles::contains(StringRef Path) const {
  if (Shallow.contains(path::parent_path(Path)))
    return true;
  for (; !Path.empty(); Path = path::parent_path(Path))
    if (Trees.contains(Path))
      return true;
  return false;
}

} // namespace attrlint

//===- Files.cpp - Writing a whole file -----------------------------------===//
//
// llvm::writeToOutput ends the process on a full disk, replaces links and
// devices, and takes each % in a path for a random digit.
//
//===----------------------------------------------------------------------===//

#include "attrlint/Core/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <linux/limits.h>
#include <random>
#include <sys/xattr.h>
#include <unistd.h>

namespace attrlint {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static Error writeAndClose(int Descriptor, StringRef Content, Durability Kind) {
  llvm::raw_fd_ostream OS(Descriptor, /*shouldClose=*/true);
  OS << Content;
  OS.flush();
  std::error_code Problem;
  if (Kind == Durability::Lasting && ::fsync(Descriptor) != 0)
    Problem = llvm::errnoAsErrorCode();
  OS.close();
  if (OS.has_error())
    Problem = OS.error();
  OS.clear_error();
  return llvm::errorCodeToError(Problem);
}

/// They hold access lists and security labels.
static void copyExtendedAttributes(const std::string &From, int To) {
  std::string Names(XATTR_LIST_MAX, '\0'), Value(XATTR_SIZE_MAX, '\0');
  Names.resize(std::max<ssize_t>(
      ::listxattr(From.c_str(), Names.data(), Names.size()), 0));
  for (StringRef Each : llvm::split(Names, '\0')) {
    std::string Name = Each.str();
    if (ssize_t Size =
            ::getxattr(From.c_str(), Name.c_str(), Value.data(), Value.size());
        Size >= 0)
      ::fsetxattr(To, Name.c_str(), Value.data(), Size, 0);
  }
}

/// As far as the user may, and the file system can.
static void copyAccess(StringRef From, const fs::file_status &Status, int To) {
  // Only root may give a file away, but any member may give it to a group.
  if (fs::changeFileOwnership(To, Status.getUser(), Status.getGroup()))
    std::ignore = fs::changeFileOwnership(To, ::geteuid(), Status.getGroup());
  copyExtendedAttributes(From.str(), To);
  std::ignore = fs::setPermissions(To, Status.permissions());
}

Error writeDraft(StringRef Draft, StringRef Path, StringRef Content,
                 Durability Kind) {
  fs::file_status Old;
  bool Exists = !fs::status(Path, Old);
  // A rename would get past the protection that the user gave the file.
  if (Exists && (!(Old.permissions() & fs::all_write) || !fs::can_write(Path)))
    return failure("it is read-only");
  int Descriptor = 0;
  if (std::error_code Problem =
          fs::openFileForWrite(Draft, Descriptor, fs::CD_CreateNew, fs::OF_None,
                               Exists ? fs::owner_read | fs::owner_write
                                      : fs::all_read | fs::all_write))
    return llvm::errorCodeToError(Problem);
  if (Exists)
    copyAccess(Path, Old, Descriptor);
  Error Problem = writeAndClose(Descriptor, Content, Kind);
  if (Problem)
    std::ignore = fs::remove(Draft);
  return Problem;
}

Error writeFile(StringRef Path, StringRef Content, Durability Kind) {
  fs::file_status Old;
  llvm::SmallString<256> Real(Path);
  if (!fs::status(Path, Old) &&
      (!fs::is_regular_file(Old) || fs::real_path(Path, Real))) {
    int Descriptor = 0;
    if (std::error_code Problem =
            fs::openFileForWrite(Path, Descriptor, fs::CD_OpenExisting))
      return llvm::errorCodeToError(Problem);
    return writeAndClose(Descriptor, Content, Durability::Disposable);
  }

  // The name starts alike, so that the cache prunes what a kill leaves behind.
  constexpr size_t LongestStart = 64;
  llvm::SmallString<256> Draft(path::parent_path(Real));
  path::append(Draft, format("{0}.{1:x-8}.tmp",
                             path::filename(Real).take_front(LongestStart),
                             std::random_device()()));
  if (Error Problem = writeDraft(Draft, Real, Content, Kind))
    return Problem;
  std::error_code Problem = fs::rename(Draft, Real);
  if (Problem)
    std::ignore = fs::remove(Draft);
  return llvm::errorCodeToError(Problem);
}

} // namespace attrlint

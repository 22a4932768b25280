//===- Journal.cpp - What a transaction keeps on disk ---------------------===//

#include "Journal.h"
#include "attrlint/Core/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <fcntl.h>
#include <filesystem>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

namespace attrlint {

namespace fs = llvm::sys::fs;
using llvm::sys::path::parent_path;

FolderLocks::FolderLocks(const Folders &Wanted) {
  constexpr size_t SpareDescriptors = 16;
  rlimit Open{};
  ::getrlimit(RLIMIT_NOFILE, &Open);
  Open.rlim_cur = Open.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &Open);
  // All runs lock in one order. Where no lock can be had, a work folder still
  // cannot be made twice.
  for (const std::string &Folder : Wanted) {
    int Descriptor = ::open(Folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (Descriptor < 0)
      continue;
    Descriptors.push_back(Descriptor);
    llvm::sys::RetryAfterSignal(-1, ::flock, Descriptor, LOCK_EX);
    if (Descriptor + SpareDescriptors >= Open.rlim_max)
      break;
  }
}

FolderLocks::~FolderLocks() {
  for (int Descriptor : Descriptors)
    ::close(Descriptor);
}

static std::string workFolderIn(StringRef Folder) {
  return (Folder.rtrim('/') + "/.attrlint-fix").str();
}

bool hasWorkFolder(StringRef Folder) {
  return fs::get_file_type(workFolderIn(Folder), /*Follow=*/false) ==
         fs::file_type::directory_file;
}

void removeWorkFolder(StringRef Folder) {
  // Unlike LLVM's, this never follows a link.
  std::error_code Ignored;
  std::filesystem::remove_all(workFolderIn(Folder), Ignored);
}

/// Stored paths are relative, so that they hold in a copy of the tree.
static std::string pathFrom(StringRef Folder, StringRef Path) {
  return std::filesystem::path(Path.str()).lexically_relative(Folder.str());
}

static std::string pathAt(StringRef Folder, StringRef Relative) {
  llvm::SmallString<256> Path(Folder);
  llvm::sys::path::append(Path, Relative);
  llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return Path.str().str();
}

std::optional<Journal> Journal::find(StringRef Folder) {
  auto Head = llvm::MemoryBuffer::getFile(workFolderIn(Folder) + "/head");
  if (!Head)
    return std::nullopt;
  std::string First = pathAt(Folder, (*Head)->getBuffer());
  auto Bytes = llvm::MemoryBuffer::getFile(workFolderIn(First) + "/journal");
  if (!Bytes)
    return std::nullopt;
  Journal Result;
  for (StringRef Record : llvm::split((*Bytes)->getBuffer(), '\0'))
    if (Entry File;
        !Record.consumeInteger(16, File.Before) && Record.consume_front(" ") &&
        !Record.consumeInteger(16, File.After) && Record.consume_front(" ")) {
      File.Path = pathAt(First, Record);
      Result.Files.push_back(std::move(File));
    }
  if (!Result.folders().contains(Folder.str()))
    return std::nullopt;
  return Result;
}

Folders Journal::folders() const {
  Folders Result;
  for (const Entry &File : Files)
    Result.emplace(parent_path(File.Path));
  return Result;
}

std::string Journal::draftOf(const Entry &File) const {
  return attrlint::format("{0}/{1}", workFolderIn(parent_path(File.Path)),
                          &File - Files.data());
}

std::string Journal::path() const {
  return workFolderIn(parent_path(Files.front().Path)) + "/journal";
}

Error Journal::prepare(StringRef Folder) const {
  // Root, too, is to keep out of a folder that the user has protected.
  if (auto Mode = fs::getPermissions(Folder);
      Mode && (!(*Mode & fs::all_write) || !fs::can_write(Folder)))
    return failure("its folder is read-only");
  if (std::error_code Problem = fs::create_directory(
          workFolderIn(Folder), /*IgnoreExisting=*/false, fs::all_all))
    return llvm::createFileError(workFolderIn(Folder), Problem);
  Error Problem = writeFile(workFolderIn(Folder) + "/head",
                            pathFrom(Folder, parent_path(Files.front().Path)));
  if (Problem)
    removeWorkFolder(Folder);
  return Problem;
}

Error Journal::write() const {
  std::string Records;
  for (const Entry &File : Files)
    Records +=
        attrlint::format("{0:x-} {1:x-} {2}", File.Before, File.After,
                         pathFrom(parent_path(Files.front().Path), File.Path)) +
        '\0';
  return writeFile(path(), Records);
}

Error Journal::Entry::checkUnchanged(const Sources &Shown) const {
  return Sources(Shown.folder().str()).contentOf({Path, Before}).takeError();
}

Error Journal::install(const Entry &File, const Sources &Shown) const {
  if (Error Problem = File.checkUnchanged(Shown))
    return Problem;
  if (std::error_code Problem = fs::rename(draftOf(File), File.Path))
    return cannotWrite(Shown.displayPath(File.Path),
                       llvm::errorCodeToError(Problem));
  return Error::success();
}

void Journal::discard(const Folders &Prepared) const {
  // The journal goes first: without it, missing drafts mean nothing.
  std::ignore = fs::remove(path());
  for (const std::string &Folder : Prepared)
    removeWorkFolder(Folder);
}

bool hasDigest(StringRef Path, uint64_t Digest) {
  return !llvm::errorToBool(
      Sources("/").contentOf({Path.str(), Digest}).takeError());
}

} // namespace attrlint

//===- FileStamps.cpp - Noticing that files have changed on disk ----------===//

#include "FileStamps.h"
#include "llvm/Support/FileSystem.h"

namespace attrlint {

FileStamps::Stamp FileStamps::stampOf(StringRef Path) {
  llvm::sys::fs::file_status Status;
  if (llvm::sys::fs::status(Path, Status))
    return {};
  return {Status.getLastModificationTime(), Status.getSize(),
          Status.getUniqueID().getFile()};
}

void FileStamps::watch(StringRef Path, llvm::sys::TimePoint<> ReadAt) {
  auto [Known, IsNew] = Stamps.try_emplace(Path);
  if (!IsNew)
    return;
  if (Stamp Now = stampOf(Path); Now.Written < ReadAt)
    Known->second = Now;
}

std::vector<std::string> FileStamps::takeChanged() {
  std::vector<std::string> Changed;
  for (auto &[Path, Known] : Stamps)
    if (Stamp Now = stampOf(Path); std::exchange(Known, Now) != Now)
      Changed.push_back(Path.str());
  return Changed;
}

} // namespace attrlint

//===- FileView.cpp - The files as one run sees them ----------------------===//

#include "FileView.h"
#include "attrlint/Core/Encoding.h"
#include "attrlint/Core/Paths.h"
#include "attrlint/Project/Database.h"
#include "llvm/Support/Path.h"

namespace attrlint {

namespace fs = llvm::sys::fs;
namespace vfs = llvm::vfs;
using llvm::ErrorOr;
using llvm::MemoryBuffer;

static ErrorOr<vfs::Status> statusOf(StringRef Path) {
  fs::file_status Status;
  if (std::error_code Problem = fs::status(Path, Status))
    return Problem;
  return vfs::Status::copyWithNewName(Status, "");
}

/// A copy, since a mapped file changes when it is saved.
static ErrorOr<std::unique_ptr<MemoryBuffer>>
read(StringRef Path, uint64_t Size, std::string &RealPath) {
  llvm::SmallString<256> Real;
  int Descriptor = 0;
  if (std::error_code Problem =
          fs::openFileForRead(Path, Descriptor, fs::OF_None, &Real))
    return Problem;
  RealPath = Real.str();
  auto Content = MemoryBuffer::getOpenFile(Descriptor, Path, Size,
                                           /*RequiresNullTerminator=*/true,
                                           /*IsVolatile=*/true);
  std::ignore = fs::closeFile(Descriptor);
  return Content;
}

FileView::Item &FileView::look(StringRef Path) {
  auto [Found, IsNew] = Entries.try_emplace(Path);
  Entry &Result = Found->second;
  if (!IsNew)
    return *Found;
  Result.Status = Result.OnDisk = statusOf(Path);
  if (Result.OnDisk && Result.OnDisk->isDirectory()) {
    // Clang searches a folder once, by however many names it is given.
    Result.RealPath = resolvePath(Path);
    return *Found;
  }

  if (!Result.OnDisk) {
    llvm::SmallString<256> Plain(Path);
    llvm::sys::path::remove_dots(Plain, /*remove_dot_dot=*/true);
    Result.RealPath = Plain.str();
  } else if (auto Content =
                 read(Path, Result.OnDisk->getSize(), Result.RealPath)) {
    Result.Content = std::move(*Content);
  } else {
    Result.Status = Content.getError();
  }
  if (auto Text = Unsaved.find(Result.RealPath); Text != Unsaved.end()) {
    Result.IsUnsaved = true;
    Result.Content = MemoryBuffer::getMemBuffer(Text->second, Path);
    Result.Status =
        vfs::Status("",
                    Result.OnDisk ? Result.OnDisk->getUniqueID()
                                  : fs::UniqueID(0, digestOf(Result.RealPath)),
                    {}, 0, 0, Text->second.size(), fs::file_type::regular_file,
                    fs::all_read);
  }
  if (Result.Content)
    Result.Digest = digestOf(Result.Content->getBuffer());
  return *Found;
}

FileView::Item &FileView::look(const Twine &Path, const vfs::FileSystem &From) {
  llvm::SmallString<256> Absolute;
  Path.toVector(Absolute);
  std::ignore = From.makeAbsolute(Absolute);
  llvm::sys::path::remove_dots(Absolute);
  return look(Absolute);
}

std::optional<FileView::Glimpse> FileView::peek(StringRef Path,
                                                const vfs::FileSystem &Files) {
  const Entry &Found = look(Path, Files).second;
  if (!Found.Content)
    return std::nullopt;
  return Glimpse{Found.Status->getUniqueID(), Found.Content->getBuffer()};
}

Input FileView::describe(const Item &Found, StringRef Root) {
  const Entry &There = Found.second;
  Input Result{relativeTo(Root, Found.first()).str()};
  if (There.Status)
    Result.Kind = There.Content ? Input::File : Input::Folder;
  if (There.Status && There.RealPath != Found.first())
    Result.RealPath = relativeTo(Root, There.RealPath);
  Result.Digest = There.Digest;
  return Result;
}

bool FileView::holds(const Input &Earlier, StringRef Root) {
  return describe(look(anchoredAt(Root, Earlier.Path)), Root) == Earlier;
}

std::vector<Input> FileView::inputs(StringRef Root) const {
  std::vector<Input> Result;
  Result.reserve(Touched.size());
  for (const Item *Each : Touched)
    Result.push_back(describe(*Each, Root));
  return Result;
}

void FileView::drop(StringRef Path) {
  forgetInputs();
  Entries.erase(Path);
}

static bool isUnchanged(const ErrorOr<vfs::Status> &Before,
                        const ErrorOr<vfs::Status> &Now) {
  if (!Before || !Now)
    return !Before && !Now;
  return Before->equivalent(*Now) &&
         (Now->isDirectory() || (Before->getSize() == Now->getSize() &&
                                 Before->getLastModificationTime() ==
                                     Now->getLastModificationTime()));
}

bool FileView::isCurrent(const UnsavedTexts &Now, StringRef Except) const {
  return llvm::all_of(Entries, [&](const Item &Each) {
    const Entry &There = Each.second;
    if (There.RealPath == Except)
      return true;
    if (auto Text = Now.find(There.RealPath); Text != Now.end())
      return There.Content && There.Content->getBuffer() == Text->second;
    return !There.IsUnsaved &&
           isUnchanged(There.OnDisk, statusOf(Each.first()));
  });
}

class FileView::ForClang final : public vfs::ProxyFileSystem {
public:
  // The real file system would change the folder of the whole process.
  explicit ForClang(FileView &View)
      : ProxyFileSystem(vfs::createPhysicalFileSystem()), View(View) {}

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    const Entry &Found = look(Path);
    if (!Found.Status)
      return Found.Status;
    return vfs::Status::copyWithNewName(*Found.Status, Path);
  }

  bool exists(const Twine &Path) override { return bool(look(Path).Status); }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    const Entry &Found = look(Path);
    if (!Found.Status)
      return Found.Status.getError();
    if (!Found.Content)
      return std::errc::is_a_directory;
    return std::make_unique<OpenFile>(Found, Path);
  }

  std::error_code getRealPath(const Twine &Path,
                              SmallVectorImpl<char> &Result) override {
    const Entry &Found = look(Path);
    if (!Found.Content)
      return ProxyFileSystem::getRealPath(Path, Result);
    Result.assign(Found.RealPath.begin(), Found.RealPath.end());
    return {};
  }

private:
  struct OpenFile final : vfs::File {
    OpenFile(const Entry &Found, const Twine &Path)
        : Found(Found),
          Status(vfs::Status::copyWithNewName(*Found.Status, Path)) {}

    ErrorOr<vfs::Status> status() override { return Status; }
    ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name, int64_t,
                                                     bool, bool) override {
      return MemoryBuffer::getMemBuffer(Found.Content->getBuffer(), Name.str());
    }
    std::error_code close() override { return {}; }

    const Entry &Found;
    vfs::Status Status;
  };

  const Entry &look(const Twine &Path) {
    const Item &Found = View.look(Path, *this);
    View.Touched.insert(&Found);
    return Found.second;
  }

  FileView &View;
};

llvm::IntrusiveRefCntPtr<vfs::FileSystem>
FileView::fileSystem(StringRef Directory) {
  auto Result = llvm::makeIntrusiveRefCnt<ForClang>(*this);
  // The translator has been there.
  std::ignore = Result->setCurrentWorkingDirectory(Directory);
  return Result;
}

} // namespace attrlint

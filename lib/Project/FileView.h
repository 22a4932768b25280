//===- FileView.h - The files as one run sees them ------------------------===//

#ifndef ATTRLINT_LIB_PROJECT_FILEVIEW_H
#define ATTRLINT_LIB_PROJECT_FILEVIEW_H

#include "Job.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace attrlint {

/// Looks at each path once. Paths are absolute. For one thread at a time.
class FileView {
public:
  explicit FileView(UnsavedTexts Unsaved = {}) : Unsaved(std::move(Unsaved)) {}

  /// Whether Earlier, which is relative to Root, is still what is there.
  bool holds(const Input &Earlier, StringRef Root);

  /// For Clang, with Directory as its current folder.
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
  fileSystem(StringRef Directory);
  struct Glimpse {
    llvm::sys::fs::UniqueID Identity;
    StringRef Text;
  };
  /// The file that Clang would find through Files. It does not become an input.
  std::optional<Glimpse> peek(StringRef Path,
                              const llvm::vfs::FileSystem &Files);
  /// What Clang has looked at since forgetInputs().
  std::vector<Input> inputs(StringRef Root) const;
  void forgetInputs() { Touched.clear(); }
  /// Frees a file that is not likely to be read again. No parse may be running.
  void drop(StringRef Path);

  /// Whether looking again would find the same, the file Except aside.
  bool isCurrent(const UnsavedTexts &Now, StringRef Except) const;

private:
  class ForClang;
  struct Entry {
    llvm::ErrorOr<llvm::vfs::Status> OnDisk =
        std::errc::no_such_file_or_directory;
    /// As OnDisk, or of the unsaved text.
    llvm::ErrorOr<llvm::vfs::Status> Status = OnDisk;
    std::unique_ptr<llvm::MemoryBuffer> Content;
    std::string RealPath;
    uint64_t Digest = 0;
    bool IsUnsaved = false;
  };
  using Item = llvm::StringMapEntry<Entry>;

  Item &look(StringRef Path);
  Item &look(const llvm::Twine &Path, const llvm::vfs::FileSystem &From);
  static Input describe(const Item &Found, StringRef Root);

  UnsavedTexts Unsaved;
  llvm::StringMap<Entry> Entries;
  llvm::SetVector<const Item *> Touched;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_FILEVIEW_H

//===- HeaderFinder.cpp - Finding headers ahead of the preprocessor -------===//

#include "HeaderFinder.h"
#include "attrlint/Analysis/Directives.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace attrlint {

namespace path = llvm::sys::path;

const FoundFile *HeaderFinder::open(StringRef Path,
                                    ConstSearchDirIterator Folder) {
  std::optional<FileView::Glimpse> Found =
      Files.peek(Path, PP.getFileManager().getVirtualFileSystem());
  if (!Found)
    return nullptr;
  auto [Place, IsNew] =
      Opened.try_emplace({Path.str(), Folder ? &*Folder : nullptr});
  FoundFile &File = Place->second;
  if (IsNew) {
    File = {Path.str(), Found->Identity, Found->Text, Folder,
            Folder ? Folder->getDirCharacteristic() : SrcMgr::C_User};
    if (File.Kind == SrcMgr::C_User && !isInstalledHeader(Path, PP))
      File.Start = readPrologue(File.Text, PP.getLangOpts());
  }
  return &File;
}

const FoundFile *HeaderFinder::search(StringRef Name, bool IsAngled,
                                      const FoundFile &From) {
  if (path::is_absolute(Name))
    return open(Name);
  auto Within = [&](StringRef Folder) {
    SmallString<256> Path(Folder);
    path::append(Path, Name);
    return Path;
  };
  StringRef Beside = path::parent_path(From.Path);
  const FoundFile *Found =
      IsAngled ? nullptr
               : open(Within(Beside.empty() ? "." : Beside), From.Folder);
  const HeaderSearch &Search = PP.getHeaderSearchInfo();
  for (auto Folder = IsAngled ? Search.angled_dir_begin()
                              : Search.search_dir_begin();
       !Found && Folder != Search.search_dir_end(); ++Folder)
    Found = open(Within(Folder->getName()), Folder);
  return Found;
}

const FoundFile *HeaderFinder::find(const PrologueLine &Include,
                                    const FoundFile &From) {
  auto [Known, IsNew] = Searched.try_emplace(&Include);
  if (IsNew)
    Known->second = search(Include.Name.drop_front().drop_back(),
                           Include.Name.starts_with("<"), From);
  return Known->second;
}

} // namespace attrlint

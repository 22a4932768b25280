//===- Sources.cpp - The files that findings point into -------------------===//

#include "attrlint/Core/Sources.h"
#include "attrlint/Core/Paths.h"

namespace attrlint {

Expected<SourceFile> Sources::open(StringRef Path) {
  Content &Known = Contents[Path];
  if (!Known.Buffer) {
    auto Buffer = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                              /*RequiresNullTerminator=*/true,
                                              /*IsVolatile=*/true);
    if (!Buffer)
      return failure("cannot read '{0}': {1}", displayPath(Path),
                     Buffer.getError().message());
    Known.Buffer = std::move(*Buffer);
    Known.Digest = digestOf(Known.Buffer->getBuffer());
  }
  return SourceFile{Path.str(), Known.Digest};
}

Expected<StringRef> Sources::contentOf(const SourceFile &File) {
  if (Shared<std::string> Text = Unsaved.lookup(File.Path);
      Text && digestOf(*Text) == File.Digest)
    return *Text;
  Expected<SourceFile> OnDisk = open(File.Path);
  if (!OnDisk)
    return OnDisk.takeError();
  if (*OnDisk != File)
    return failure("'{0}' changed while it was being checked",
                   displayPath(File.Path));
  return Contents[File.Path].Buffer->getBuffer();
}

StringRef Sources::displayPath(StringRef Path) const {
  return relativeTo(Folder, Path);
}

} // namespace attrlint

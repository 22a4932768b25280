//===- Sources.cpp - The files that findings point into -------------------===//

#include "attrlint/Output/Sources.h"
#include "attrlint/Core/Text.h"

namespace attrlint {

Expected<StringRef> Sources::contentOf(const SourceFile &File) {
  Content &Known = Contents[File.Path];
  if (!Known.Buffer) {
    auto Buffer = llvm::MemoryBuffer::getFile(File.Path, /*IsText=*/false,
                                              /*RequiresNullTerminator=*/true,
                                              /*IsVolatile=*/true);
    if (!Buffer)
      return failure("cannot read '{0}': {1}", displayPath(File.Path),
                     Buffer.getError().message());
    Known.Buffer = std::move(*Buffer);
    Known.Digest = digestOf(Known.Buffer->getBuffer());
  }
  if (Known.Digest != File.Digest)
    return failure("'{0}' changed while it was being checked",
                   displayPath(File.Path));
  return Known.Buffer->getBuffer();
}

StringRef Sources::displayPath(StringRef Path) const {
  if (Folder != "/" && isWithin(Path, Folder))
    return Path.substr(Folder.size() + 1);
  return Path;
}

} // namespace attrlint

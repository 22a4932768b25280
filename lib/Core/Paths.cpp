//===- Paths.cpp - Paths below folders ------------------------------------===//

#include "attrlint/Core/Paths.h"

namespace attrlint {

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

StringRef commonFolder(StringRef Path, StringRef Other) {
  while (!isWithin(Other, Path))
    Path = Path.rsplit('/').first;
  return Path;
}

StringRef relativeTo(StringRef Root, StringRef Path) {
  return Root.size() > 1 && isWithin(Path, Root) ? Path.substr(Root.size() + 1)
                                                 : Path;
}

std::string anchoredAt(StringRef Root, StringRef Path) {
  if (Root.size() <= 1 || Path.starts_with("/"))
    return Path.str();
  return Path.empty() ? Root.str() : (Root + "/" + Path).str();
}

} // namespace attrlint

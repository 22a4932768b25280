//===- OwnFiles.h - Which files are the user's to change ------------------===//
//
// A database may also compile a library that is installed, or an SDK beside the
// checkout. Where it is unclear which sources are the user's, none of those in
// doubt is: naming a path is easy, and undoing an edit may not be.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_TOOLS_ATTRLINT_OWNFILES_H
#define ATTRLINT_TOOLS_ATTRLINT_OWNFILES_H

#include "Options.h"
#include <set>

namespace attrlint {

class OwnFiles {
public:
  OwnFiles(const Database &Project, const Options &Given);

  /// Path is absolute, with links resolved.
  bool contains(StringRef Path) const;

private:
  void addTreeAround(StringRef Folder);
  void addNearestSources(const Database &Project);

  /// Files, and folders with all that lies below them.
  std::set<std::string, std::less<>> Trees;
  /// Folders such as the home folder, of which only the files count.
  std::set<std::string, std::less<>> Shallow;
};

} // namespace attrlint

#endif // ATTRLINT_TOOLS_ATTRLINT_OWNFILES_H

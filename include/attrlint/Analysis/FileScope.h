//===- FileScope.h - The declarations outside functions and classes -------===//

#ifndef ATTRLINT_ANALYSIS_FILESCOPE_H
#define ATTRLINT_ANALYSIS_FILESCOPE_H

#include <vector>

namespace clang {
class ASTContext;
class Decl;
} // namespace clang

namespace attrlint {

class Unit;

/// In the order of the unit, with the members of namespaces and linkage blocks
/// in their place.
struct FileScope {
  explicit FileScope(const clang::ASTContext &Context);
  explicit FileScope(const Unit &U);

  /// Those outside system headers.
  std::vector<clang::Decl *> OfUser;
  /// All that define a function, a variable or assembly, system headers too.
  /// Those in the C++ library's namespace are left out.
  std::vector<const clang::Decl *> Definitions;
};

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_FILESCOPE_H

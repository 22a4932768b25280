//===- FileScope.h - The declarations outside classes and functions -------===//

#ifndef ATTRLINT_ANALYSIS_FILESCOPE_H
#define ATTRLINT_ANALYSIS_FILESCOPE_H

#include <vector>

namespace clang {
class ASTContext;
class Decl;
} // namespace clang

namespace attrlint {

class Directives;

/// In the order of the unit, with the members of namespaces and linkage blocks
/// in their place.
class FileScope {
public:
  explicit FileScope(const Directives &Preprocessing)
      : Preprocessing(Preprocessing) {}

  /// The parser has finished this, and so all before it.
  void addThrough(clang::Decl &Finished);
  /// After the parse.
  void addRest(const clang::ASTContext &Context);

  /// Those outside system headers.
  std::vector<clang::Decl *> OfUser;
  /// All that define a function, a variable or assembly, system headers too.
  /// Those in the C++ library's namespace are left out.
  std::vector<const clang::Decl *> Definitions;

private:
  void addUntil(const clang::Decl *End, const clang::ASTContext &Context);
  void add(clang::Decl &Member);

  const Directives &Preprocessing;

  /// The last member of the unit itself that was added.
  clang::Decl *Last = nullptr;
};

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_FILESCOPE_H

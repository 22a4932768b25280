//===- Matchers.h - The matchers of all checks, in one traversal ----------===//
//
// MatchFinder's own traversal offers each type, qualifier and cast to all kinds
// of matcher, which takes several times as long as the matching. This one asks
// a matcher only about the statements or declarations of its kind.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_CHECKS_MATCHERS_H
#define ATTRLINT_LIB_CHECKS_MATCHERS_H

#include "attrlint/Core/LLVM.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"

namespace attrlint {

class Matchers {
public:
  using Matcher = clang::ast_matchers::internal::DynTypedMatcher;
  using Handler = std::function<void(const clang::DynTypedNode &)>;

  /// On one node, handlers run in the order in which they were added.
  void add(Matcher Pattern, Handler Handle) {
    All.push_back({std::move(Pattern), std::move(Handle)});
  }

  /// Visits implicit nodes and the instances of templates too, whatever a
  /// `traverse()` around a matcher says, but no body that the compiler wrote.
  void match(ArrayRef<clang::Decl *> Scope, clang::ASTContext &Context) const;

private:
  struct Entry {
    Matcher Pattern;
    Handler Handle;
  };
  class Traversal;

  std::vector<Entry> All;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_MATCHERS_H

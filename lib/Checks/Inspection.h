//===- Inspection.h - How a check looks at a unit -------------------------===//
//
// Matchers see all user code. Whole bodies go only to the checks if the unit
// can run them, or if a matcher asks: a kernel file reads some ten thousand
// inline functions, and uses a few hundred.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_CHECKS_INSPECTION_H
#define ATTRLINT_LIB_CHECKS_INSPECTION_H

#include "Checks.h"
#include "Matchers.h"
#include "attrlint/Analysis/Body.h"
#include <deque>

namespace attrlint {

class Inspection {
public:
  explicit Inspection(Unit &U);

  Unit &unit() const { return U; }

  /// Calls Handle with each node of user code that Matcher matches.
  template <typename NodeT, typename MatcherT>
  void onMatch(const MatcherT &Matcher,
               std::function<void(Unit &, const NodeT &)> Handle) {
    onCommonMatch<NodeT>(
        Matcher, [Handle = std::move(Handle)](Unit &U, const NodeT &Node) {
          noteMatch(Node, U);
          Handle(U, Node);
        });
  }

  /// For a matcher that fires in most functions. Other units leave a body
  /// unparsed unless Handle locates something in it or calls it relevant.
  template <typename NodeT, typename MatcherT>
  void onCommonMatch(const MatcherT &Matcher,
                     std::function<void(Unit &, const NodeT &)> Handle) {
    Patterns.add(Matcher, [this, Handle = std::move(Handle)](const auto &Node) {
      Handle(U, Node.template getUnchecked<NodeT>());
    });
  }

  /// Has the function that holds a match inspected, even if nothing uses it.
  template <typename MatcherT> void lookAround(const MatcherT &Matcher) {
    Patterns.add(Matcher, [this](const auto &) { scheduleEnclosing(); });
  }

  /// Calls Handle with each function and initialiser that matters, those of
  /// templates once for each instantiation. Checks that share a handler may
  /// each register it; it runs once.
  void onBody(void (*Handle)(const Body &)) { BodyHandlers.insert(Handle); }

  /// Calls Handle after all matches and bodies.
  void onEnd(void (*Handle)(Unit &)) { EndHandlers.insert(Handle); }

  /// Calls Register, unless another check has had it called.
  void share(void (*Register)(Inspection &)) {
    if (SharedParts.insert(Register))
      Register(*this);
  }

  void run();

private:
  template <typename T> using Handlers = llvm::SmallSetVector<void (*)(T), 8>;

  static void noteMatch(const clang::Stmt &Node, Unit &U);
  static void noteMatch(const clang::Decl &Node, Unit &U);
  void enter(const clang::DeclaratorDecl &Owner);
  void scheduleEnclosing();
  void schedule(const clang::ValueDecl *Used);
  void inspect(const clang::DeclaratorDecl &Owner);

  Unit &U;
  Matchers Patterns;
  Handlers<const Body &> BodyHandlers;
  Handlers<Unit &> EndHandlers;
  Handlers<Inspection &> SharedParts;

  /// The last outermost definition that the traversal entered, and those in it.
  SmallVector<const clang::DeclaratorDecl *, 2> Enclosing;
  llvm::SetVector<const clang::DeclaratorDecl *> Scheduled;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_INSPECTION_H

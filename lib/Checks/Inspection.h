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

namespace attrlint {

class Inspection {
public:
  using BodyTest = bool (*)(const Body &);

  explicit Inspection(Unit &U);

  Unit &unit() const { return U; }

  /// Calls Handle with each node of user code that Matcher matches.
  template <typename NodeT, typename MatcherT>
  void onMatch(const MatcherT &Matcher,
               std::function<void(Unit &, const NodeT &)> Handle) {
    onCommonMatch<NodeT>(
        Matcher, [Handle = std::move(Handle)](Unit &U, const NodeT &Node) {
          U.noteRelevant(Node);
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
  /// Confirms, if it is given, must say yes too.
  template <typename MatcherT>
  void lookAround(const MatcherT &Matcher, BodyTest Confirms = nullptr) {
    Patterns.add(Matcher, [this, Confirms](const auto &) {
      for (const clang::DeclaratorDecl *Owner : Enclosing)
        Suspects.insert({Owner, Confirms});
    });
  }

  /// Calls Handle with each function and initialiser that matters, those of
  /// templates once for each instantiation. Checks that share a handler may
  /// each register it; it runs once.
  void onBody(void (*Handle)(const Body &)) { BodyHandlers.insert(Handle); }

  /// As onBody, for what goes into the object file: no unused inline function.
  void onEmittedBody(void (*Handle)(const Body &)) {
    EmittedBodyHandlers.insert(Handle);
  }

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

  void enter(const clang::DeclaratorDecl &Owner);
  void scheduleSuspects();
  void schedule(const clang::ValueDecl *Used);
  void inspect(const clang::DeclaratorDecl &Owner, bool IsEmitted);

  Unit &U;
  Matchers Patterns;
  Handlers<const Body &> BodyHandlers, EmittedBodyHandlers;
  Handlers<Unit &> EndHandlers;
  Handlers<Inspection &> SharedParts;

  /// The last outermost definition that the traversal entered, and those in it.
  SmallVector<const clang::DeclaratorDecl *, 2> Enclosing;
  llvm::SetVector<std::pair<const clang::DeclaratorDecl *, BodyTest>> Suspects;
  llvm::SetVector<const clang::DeclaratorDecl *> Scheduled;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_INSPECTION_H

//===- Conditions.h - What must hold for code to run ----------------------===//

#ifndef ATTRLINT_ANALYSIS_CONDITIONS_H
#define ATTRLINT_ANALYSIS_CONDITIONS_H

#include "attrlint/Analysis/Body.h"

namespace attrlint {

struct Condition {
  const clang::Expr *Test = nullptr;
  /// Whether Test is true, or for a switch, whether it is among Cases.
  bool Holds = true;
  SmallVector<int64_t, 2> Cases;
  bool IsLoop = false;
};

/// The branches that enclose Node, and the early exits that come before it.
/// Conjunctions are taken apart.
SmallVector<Condition> conditionsOf(const Body &Code, const clang::Stmt &Node);

/// Whether a constant keeps code under these conditions from running.
bool isDead(ArrayRef<Condition> Conditions, const clang::ASTContext &Context);

/// Whether Node is never evaluated, or is dead.
bool neverRuns(const Body &Code, const clang::Stmt &Node);

/// Whether Node is a part of what a branch or a loop tests.
bool isTested(const Body &Code, const clang::Stmt &Node);

/// Whether Node is tested, or is a part of a truth value that a variable keeps
/// for a later test, as in `bool ok = is_aligned(p); if (ok)`.
bool decidesBranch(const Body &Code, const clang::Stmt &Node);

/// Whether Node is Whole or a part of it.
bool isWithin(const Body &Code, const clang::Stmt &Node,
              const clang::Stmt &Whole);

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_CONDITIONS_H

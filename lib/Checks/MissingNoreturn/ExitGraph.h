//===- ExitGraph.h - How control can leave a function ---------------------===//
//
// Whether a callee returns is known only at the link step, so each function
// keeps its control flow, reduced to the calls that may matter.
//
// Clang's CFG would not do. It folds `if (CONFIG_X)` like `while (1)`, and has
// no notion of `#if`, so it cannot tell what holds in this build from what
// holds in every build.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_CHECKS_MISSINGNORETURN_EXITGRAPH_H
#define ATTRLINT_LIB_CHECKS_MISSINGNORETURN_EXITGRAPH_H

#include "attrlint/Analysis/Functions.h"

namespace attrlint {

struct ExitGraph {
  struct Step {
    enum Category : uint8_t {
      /// Where paths meet. The first step is the function's entry.
      Join,
      /// The head of a loop with no condition, or a label.
      Loop,
      /// Goes on only if Callee returns.
      Call,
      /// Never goes on, as Reason says.
      Stop,
      Return,
    };
    Category Kind = Join;
    Location At;
    FunctionRef Callee;
    std::string Reason;

    auto operator<=>(const Step &) const = default;
  };

  struct Edge {
    unsigned From = 0, To = 0;
    /// False if only another build takes it, or if it passes code that we
    /// cannot judge, such as assembly. It then keeps us from calling the
    /// function noreturn, but breaks no promise.
    bool IsCertain = true;

    auto operator<=>(const Edge &) const = default;
  };

  FunctionRef Function;
  std::vector<Step> Steps;
  /// Sorted.
  std::vector<Edge> Edges;
  /// Why a compiler would warn if the function were declared noreturn.
  Note Obstacle;

  auto operator<=>(const ExitGraph &) const = default;
};

/// Function has a body, and is no instantiation of a template.
ExitGraph buildExitGraph(const clang::FunctionDecl &Function, Unit &U);

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_MISSINGNORETURN_EXITGRAPH_H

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

#ifndef ATTRLINT_LIB_CHECKS_EXITS_EXITGRAPH_H
#define ATTRLINT_LIB_CHECKS_EXITS_EXITGRAPH_H

#include "attrlint/Analysis/Functions.h"

namespace attrlint {

struct ExitGraph {
  struct Step {
    enum Category : uint8_t {
      /// Where paths meet. The first step is the function's entry.
      Join,
      /// The head of a loop with no condition and no `break`, or a label that
      /// a `goto` leads back to.
      Loop,
      /// Goes on only if Callee returns.
      Call,
      /// Never goes on, as Reason says.
      Stop,
      /// As Stop, but compilers think that it goes on.
      UndeclaredStop,
      /// Leads to the handlers of a try block that cannot throw. Only compilers
      /// think that it goes on.
      NoThrow,
      Return,
    };
    Category Kind = Join;
    Location At;
    FunctionRef Callee;
    std::string Reason;
    /// Another build lacks it, as with `assert`.
    bool IsOptional = false;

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
  /// One of them, if there are any, even in dead code.
  Location ReturnStatement;

  auto operator<=>(const ExitGraph &) const = default;
};

/// Function has a body, and is no instantiation of a template.
ExitGraph buildExitGraph(const clang::FunctionDecl &Function, Unit &U);

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_EXITS_EXITGRAPH_H

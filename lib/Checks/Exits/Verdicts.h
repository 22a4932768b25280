//===- Verdicts.h - Which functions return --------------------------------===//

#ifndef ATTRLINT_LIB_CHECKS_EXITS_VERDICTS_H
#define ATTRLINT_LIB_CHECKS_EXITS_VERDICTS_H

#include "ExitGraph.h"
#include "attrlint/Analysis/Program.h"

namespace attrlint {

struct Verdict {
  /// False only if no build has a path out. Starts false, and is proved true.
  bool MayReturn = false;
  /// Every call of it comes back: nothing in it stops, loops or is unknown.
  bool AlwaysReturns = true;
  /// Where a path leaves through code that is known to return, if one does.
  Location ReturnsAt;

  /// If it never returns: why. Empty if it only recurses.
  std::optional<Chain> Story;
  /// It ends the program or throws. It does not merely loop.
  bool Stops = false;
  /// The calls that end its paths although the callee is not declared noreturn.
  std::vector<std::pair<FunctionId, Location>> Reliances;
  /// Why a compiler would warn if the function were declared noreturn.
  Note Obstacle;
};

/// One for each function of the program.
std::vector<Verdict> judgeExits(const Program &Linked);

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_EXITS_VERDICTS_H

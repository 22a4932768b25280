//===- AddressLink.h - Following addresses across functions ---------------===//
//
// Each function is summarised by what it returns and by what it needs of each
// parameter.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_ANALYSIS_ADDRESSLINK_H
#define ATTRLINT_LIB_ANALYSIS_ADDRESSLINK_H

#include "attrlint/Analysis/AddressFlow.h"
#include <map>

namespace attrlint {

/// An address with the results of calls looked through. It comes from a source
/// in any function, from a parameter of this one, or from neither.
struct Traced {
  const AddressSource *Source = nullptr;
  std::optional<unsigned> Parameter;
  Displacement Moved;
  uint64_t Checked = 1;
  Chain Returns;
};

struct TracedSet {
  /// Returns whether that changed anything.
  bool include(const Traced &Value);

  std::vector<Traced> Items;
};

/// An access, somewhere down the calls, of an address plus Moved.
struct Need {
  Displacement Moved;
  const AddressUse *Use = nullptr;
  Precondition When;
  Chain Story;
};

struct FunctionSummary {
  TracedSet Returns;
  /// By parameter.
  std::map<unsigned, std::vector<Need>> Needs;
  /// The parameters whose low bits it looks at, or has a predicate look at.
  std::set<unsigned> Tested;
};

using NeedVisitor =
    llvm::function_ref<void(const TracedSet &Value, const Need &,
                            const Location &At, const FunctionRef &Callee)>;

class AddressLink {
public:
  explicit AddressLink(const Program &Linked);

  /// Visits the function's own uses, with a null callee, and its callees'.
  void forEachNeed(const AddressFlow &Flow, NeedVisitor Visit) const;

private:
  const Program &Linked;
  std::vector<const AddressFlow *> Flows;
  std::vector<FunctionSummary> Summaries;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_ANALYSIS_ADDRESSLINK_H

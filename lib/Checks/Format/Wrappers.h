//===- Wrappers.h - What each function does with formats ------------------===//

#ifndef ATTRLINT_LIB_CHECKS_FORMAT_WRAPPERS_H
#define ATTRLINT_LIB_CHECKS_FORMAT_WRAPPERS_H

#include "Facts.h"

namespace attrlint {

/// The forwards of all units, linked to a fixed point.
class Wrappers {
public:
  explicit Wrappers(Program &Linked);

  struct Use : FormatUse {
    /// The calls from the function to the C library.
    Chain Story;
  };

  /// Null unless the function passes a string on, or has an attribute.
  const Forwarder *definition(FunctionId Id) const { return Definitions[Id]; }
  /// What its body shows.
  ArrayRef<Use> inferred(FunctionId Id) const { return Inferred[Id]; }
  /// What a call does: what the body shows, or else what declarations say.
  SmallVector<Use, 1> usesOf(const FunctionRef &Callee,
                             ArrayRef<FormatUse> Declared = {}) const;

  /// A correct call that compilers would warn about if the function were
  /// declared with Wanted.
  std::optional<Note> objectionTo(FunctionId Id, const FormatUse &Wanted) const;

private:
  /// Whether Callee has a body that has shown nothing so far.
  bool isPending(const FunctionRef &Callee) const;
  bool update(FunctionId Id, bool TrustsAttributes);

  const Program &Linked;
  std::vector<const Forwarder *> Definitions;
  std::vector<SmallVector<Use, 0>> Inferred;
  std::map<std::tuple<FunctionId, Archetype, unsigned>, Note> Objections;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_FORMAT_WRAPPERS_H

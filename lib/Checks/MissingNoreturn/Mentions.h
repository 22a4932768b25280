//===- Mentions.h - What each unit says of its functions ------------------===//

#ifndef ATTRLINT_LIB_CHECKS_MISSINGNORETURN_MENTIONS_H
#define ATTRLINT_LIB_CHECKS_MISSINGNORETURN_MENTIONS_H

#include "attrlint/Analysis/AttributeSite.h"
#include "attrlint/Analysis/FunctionRef.h"

namespace attrlint {

class Inspection;

/// Registers what records exit graphs and the facts below.
void gatherMentions(Inspection &I);

/// Something that a unit says of a function, or does with it.
struct Mention {
  enum Category : uint8_t {
    /// Defines it, at At.
    Defines,
    /// As Defines, and it is a kind of function that the attribute suits.
    DefinesCandidate,
    /// Declares it noreturn, at At.
    Promises,
    Calls,
    TakesAddress,
    /// Has an alias or a specialisation, which the attribute would not suit.
    HasVariant,
  };
  FunctionRef Function;
  Category Kind = Defines;
  Location At;

  auto operator<=>(const Mention &) const = default;
};

/// A declaration that callers see, and that lacks the attribute.
struct Unmarked {
  FunctionRef Function;
  AttributeSite Site;
  bool IsCxx = false;

  auto operator<=>(const Unmarked &) const = default;
};

/// A header that defines functions and that a C unit reads, even if only C++
/// calls them.
struct HeaderOfC {
  FileRef File;

  auto operator<=>(const HeaderOfC &) const = default;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_MISSINGNORETURN_MENTIONS_H

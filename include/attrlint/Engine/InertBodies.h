//===- InertBodies.h - Bodies in which no check found anything ------------===//
//
// A kernel file reads some ten thousand inline functions, and to the checks all
// but a few hundred are nothing. Once a unit has shown that for a body, later
// units need not parse it, if it has the same tokens there and they mean the
// same. Such a body adds no fact, so results do not depend on the order of the
// units. In C++, what a name means is too involved to compare.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_ENGINE_INERTBODIES_H
#define ATTRLINT_ENGINE_INERTBODIES_H

#include "attrlint/Core/LLVM.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include <string>
#include <vector>

namespace attrlint {

/// For units that have the same target, language, settings and checks.
struct InertBodies {
  struct Reading {
    /// The structs, unions and enums that its expressions reach.
    std::vector<std::string> Tags;
    /// What those were at the body.
    uint64_t TagsAtBody = 0;
    /// What the rest of the unit declared anew, each time that it was inert.
    SmallVector<uint64_t, 1> Sequels;
  };

  /// A word with a value of __COUNTER__ in it, counted from the body's first.
  struct CountedWord {
    StringRef Before;
    unsigned Count = 0;
    StringRef After;
  };
  /// What the text of a body has expanded to.
  struct Expansion {
    /// Indices into Words: first its NameCount identifiers, then the other
    /// words that are macros or could be.
    std::vector<unsigned> Consulted;
    std::vector<CountedWord> Counted;
    unsigned NameCount = 0, Length = 0, CounterUses = 0;
    uint64_t TextDigest = 0, MacroDigest = 0, WordingDigest = 0;
  };
  struct Place {
    SmallVector<Expansion, 1> Variants;
    /// How often none of them has served.
    unsigned Attempts = 0;
  };

  /// By a digest of the file's name and the offset.
  llvm::DenseMap<uint64_t, Place> ByPlace;
  std::vector<StringRef> Words;
  llvm::StringMap<unsigned> WordIndices;
  /// By a digest of the tokens and of the declarations that they name.
  llvm::DenseMap<uint64_t, SmallVector<Reading, 1>> ByText;
  /// No other unit will follow, so learning is in vain.
  bool IsForOneUnit = false;
  /// Set if all units are one file, as it is edited: where the bodies are that
  /// it had to parse in the end. It is quicker not to defer those.
  std::optional<llvm::DenseSet<uint64_t>> Needed;
};

} // namespace attrlint

#endif // ATTRLINT_ENGINE_INERTBODIES_H

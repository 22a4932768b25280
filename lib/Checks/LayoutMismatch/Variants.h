//===- Variants.h - The layouts that a unit depends on --------------------===//
//
// A unit records only the records whose layout its code depends on. The others
// can do no harm, and are most of those that it reads.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_CHECKS_LAYOUTMISMATCH_VARIANTS_H
#define ATTRLINT_LIB_CHECKS_LAYOUTMISMATCH_VARIANTS_H

#include "attrlint/Core/Layout.h"

namespace attrlint {

class Inspection;

/// A hash and the file of a definition. The path stays out of the hash, so that
/// a cached fact serves a checkout elsewhere.
using VariantKey = std::pair<uint64_t, FileRef>;

/// One layout of a definition. Numbers come first, since they compare quickly.
struct Variant {
  /// Of the definition and the target, and of those and the layout.
  VariantKey Definition, Identity;
  /// The definitions that it holds by value.
  std::vector<VariantKey> Parts;
  Location At;
  std::string Name;
  Arrangement Layout;
  /// The pack pragma in force, if there is one.
  Location Pragma;

  auto operator<=>(const Variant &) const = default;
};

/// Apart from Variant, so that units share that.
struct VariantsOfUnit {
  FileRef Source;
  bool HasMain = false;
  /// Sorted.
  std::vector<VariantKey> Identities;

  auto operator<=>(const VariantsOfUnit &) const = default;
};

/// Registers what records these facts.
void gatherVariants(Inspection &I);

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_LAYOUTMISMATCH_VARIANTS_H

//===- AddressSources.h - Describing where an address starts --------------===//

#ifndef ATTRLINT_LIB_ANALYSIS_ADDRESSSOURCES_H
#define ATTRLINT_LIB_ANALYSIS_ADDRESSSOURCES_H

#include "AddressValues.h"

namespace attrlint {

AddressSource describe(const AddressValues::Origin &Start, Unit &U);

/// Whether a plain load or store works at any address.
bool toleratesMisalignment(const clang::TargetInfo &Target);

/// In `s = malloc(n + 4) + 4`, the padding is there to align a member. Such a
/// pointer tells more than its type, so Where is made to start at the block.
void followPadding(Place &Where, const Body &Code);

} // namespace attrlint

#endif // ATTRLINT_LIB_ANALYSIS_ADDRESSSOURCES_H

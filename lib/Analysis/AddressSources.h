//===- AddressSources.h - Describing where an address starts --------------===//

#ifndef ATTRLINT_LIB_ANALYSIS_ADDRESSSOURCES_H
#define ATTRLINT_LIB_ANALYSIS_ADDRESSSOURCES_H

#include "AddressValues.h"

namespace attrlint {

AddressSource describe(const AddressValues::Origin &Start, Unit &U);

} // namespace attrlint

#endif // ATTRLINT_LIB_ANALYSIS_ADDRESSSOURCES_H

//===- Checks.h - The checks, by name -------------------------------------===//

#ifndef ATTRLINT_LIB_CHECKS_CHECKS_H
#define ATTRLINT_LIB_CHECKS_CHECKS_H

#include "attrlint/Checks/Check.h"

namespace attrlint::checks {

#define CHECK(Name) extern const Check Name;
#include "Checks.def"
#undef CHECK

} // namespace attrlint::checks

#endif // ATTRLINT_LIB_CHECKS_CHECKS_H

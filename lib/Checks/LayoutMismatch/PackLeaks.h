//===- PackLeaks.h - #pragma pack that reaches too far --------------------===//

#ifndef ATTRLINT_LIB_CHECKS_LAYOUTMISMATCH_PACKLEAKS_H
#define ATTRLINT_LIB_CHECKS_LAYOUTMISMATCH_PACKLEAKS_H

namespace attrlint {

class Unit;

/// Reports pack pragmas that are unbalanced, or cross the edge of a file.
void checkPackPragmas(Unit &U);

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_LAYOUTMISMATCH_PACKLEAKS_H

//===- SettingsFile.h - Reading .attrlint.yaml ----------------------------===//

#ifndef ATTRLINT_LIB_CORE_SETTINGSFILE_H
#define ATTRLINT_LIB_CORE_SETTINGSFILE_H

#include "attrlint/Core/Settings.h"

namespace attrlint {

Expected<Settings> readSettings(StringRef Path, ArrayRef<StringRef> CheckNames);

} // namespace attrlint

#endif // ATTRLINT_LIB_CORE_SETTINGSFILE_H

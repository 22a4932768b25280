//===- Layouts.h - Clang's record layouts as plain values -----------------===//

#ifndef ATTRLINT_ANALYSIS_LAYOUTS_H
#define ATTRLINT_ANALYSIS_LAYOUTS_H

#include "attrlint/Analysis/Unit.h"
#include "attrlint/Core/Layout.h"

namespace attrlint {

/// Spelling the members' types takes most of the time.
enum class WithTypes : bool { No, Yes };

/// Record must have a layout.
Arrangement arrangementOf(const clang::RecordDecl &Record, const Unit &U,
                          WithTypes Spells = WithTypes::No);

/// The definition of the record that Type is, or is an array of, if it has a
/// layout. Else null.
const clang::RecordDecl *recordHeldIn(clang::QualType Type);

/// Equal for units that one program can hold.
std::string targetOf(const Unit &U);

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_LAYOUTS_H

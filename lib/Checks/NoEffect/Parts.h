//===- Parts.h - The parts of attr-no-effect ------------------------------===//

#ifndef ATTRLINT_LIB_CHECKS_NOEFFECT_PARTS_H
#define ATTRLINT_LIB_CHECKS_NOEFFECT_PARTS_H

#include "Checks.h"
#include "attrlint/Analysis/Unit.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"

namespace attrlint {

/// `packed` and `aligned` where they apply to nothing. Tags has all that are
/// packed or have a packed field.
void checkPlaces(ArrayRef<const clang::TagDecl *> Tags, Unit &U);
/// `aligned` and `packed` that the layout rules defeat.
void checkOverridden(const clang::RecordDecl &Record, Unit &U);
/// Names that no compiler knows.
void checkSpellings(Unit &U);
/// Named, which namesakeAt gave, if it is a macro that was never defined.
void checkUndefinedMacro(const clang::NamedDecl &Named, Unit &U);

/// Tag itself or the first name that it declares, if that sounds like `packed`.
const clang::NamedDecl *namesakeAt(const clang::TagDecl &Tag);

/// The `static_assert` that holds today and names Tag, or null. It shows that
/// the author knows the layout.
const clang::StaticAssertDecl *assertionAbout(const clang::TagDecl &Tag,
                                              Unit &U);

/// A fix that changes the layout of Tag, unless an assertion forbids that.
FixOrRefusal changeLayout(const clang::TagDecl &Tag, std::string Title,
                          ArrayRef<std::optional<Edit>> Edits, Unit &U);

/// `__attribute__((packed))`, in a spelling that no macro captures.
std::string packedSpecifier(const Unit &U);

/// `struct frame`, `enum mode`, or the typedef's name if there is no tag.
std::string nameOfTag(const clang::TagDecl &Tag, const Unit &U);

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_NOEFFECT_PARTS_H

//===- Surroundings.h - What stands around an attribute -------------------===//

#ifndef ATTRLINT_LIB_CHECKS_NOEFFECT_SURROUNDINGS_H
#define ATTRLINT_LIB_CHECKS_NOEFFECT_SURROUNDINGS_H

#include "attrlint/Analysis/Unit.h"

namespace attrlint {

struct Surroundings {
  /// The definitions that end before the semicolon before it, and that start
  /// just after it.
  const clang::TagDecl *Earlier = nullptr, *Later = nullptr;
  /// The type of the innermost declaration or cast that it is part of.
  clang::QualType Subject;
  /// That declaration or cast.
  clang::SourceRange Extent;
  bool IsInCast = false;
  bool IsAmongMembers = false;
  /// The tag of `struct ATTRIBUTE tag;`.
  const clang::TagDecl *Redeclared = nullptr;
};

Surroundings surroundingsOf(const AttributeSpecifier &Written, Unit &U);

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_NOEFFECT_SURROUNDINGS_H

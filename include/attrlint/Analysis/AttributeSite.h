//===- AttributeSite.h - Where a function's attribute belongs -------------===//
//
// Whether a function needs an attribute is decided at the link step, when the
// AST is gone. So each unit records how one could be added to the declaration
// that its callers see.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_ANALYSIS_ATTRIBUTESITE_H
#define ATTRLINT_ANALYSIS_ATTRIBUTESITE_H

#include "attrlint/Analysis/AttributeMacros.h"

namespace attrlint {

struct AttributeSite {
  /// The function's name in the declaration.
  Location Name;
  /// Where the attribute goes. Unset if Obstacle says why it cannot.
  Location Insertion;
  std::string Obstacle;
  std::vector<AttributeMacro> Macros;
  /// A macro could capture the plain words, here or in an includer.
  bool NeedsUnderscores = false;
  /// Only C++ reads this declaration, and `[[noreturn]]` is wanted.
  bool NeedsStandardSyntax = false;
  /// The attribute is there in another configuration, or it would have to go
  /// into a system header, onto a lambda or onto a template's specialisation.
  /// None of these is a finding.
  bool IsExempt = false;
  /// A definition whose file has no prototype of it. Other files that call it
  /// go by a declaration of their own.
  bool IsLoneDefinition = false;

  auto operator<=>(const AttributeSite &) const = default;
};

/// The declarations up to Function that count for its callers: those in
/// headers, or if there is none, all.
SmallVector<const clang::FunctionDecl *, 2>
declarationsForCallers(const Unit &U, const clang::FunctionDecl &Function);

/// Attribute is "format" or "noreturn".
AttributeSite findAttributeSite(Unit &U, const clang::FunctionDecl &Declaration,
                                StringRef Attribute);

/// Adds the attribute at each declaration among Sites, once, in a spelling that
/// suits all the units that saw it.
FixOrRefusal addAttribute(ArrayRef<const AttributeSite *> Sites,
                          StringRef Attribute, ArrayRef<std::string> Arguments);

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_ATTRIBUTESITE_H

//===- AttributeMacros.h - A project's own attribute spellings ------------===//

#ifndef ATTRLINT_ANALYSIS_ATTRIBUTEMACROS_H
#define ATTRLINT_ANALYSIS_ATTRIBUTEMACROS_H

#include "attrlint/Analysis/Unit.h"
#include "llvm/ADT/StringMap.h"

namespace attrlint {

/// A macro that expands to exactly one attribute.
struct AttributeMacro {
  std::string Name;
  /// Those of the attribute, without underscores. "$0" is the first parameter.
  std::vector<std::string> Arguments;
  /// Unset if the macro is not function-like.
  std::optional<unsigned> ParameterCount;
  /// It is `[[...]]`, and not the GNU form.
  bool IsStandard = false;

  /// The use of this macro that gives Wanted, if there is one.
  std::optional<std::string> spell(ArrayRef<std::string> Wanted) const;

  auto operator<=>(const AttributeMacro &) const = default;
};

class AttributeMacros {
public:
  explicit AttributeMacros(Unit &U) : U(U) {}

  /// The macros for Attribute that every reader of the text at Loc can use.
  std::vector<AttributeMacro> visibleAt(StringRef Attribute,
                                        clang::SourceLocation Loc);

private:
  struct Defined {
    const clang::IdentifierInfo *Name;
    const clang::MacroInfo *Info;
    AttributeMacro Macro;
  };
  void findMacros();
  Unit &U;
  std::optional<llvm::StringMap<std::vector<Defined>>> ByAttribute;
};

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_ATTRIBUTEMACROS_H

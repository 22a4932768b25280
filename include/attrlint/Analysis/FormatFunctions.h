//===- FormatFunctions.h - Functions that take a format string ------------===//

#ifndef ATTRLINT_ANALYSIS_FORMATFUNCTIONS_H
#define ATTRLINT_ANALYSIS_FORMATFUNCTIONS_H

#include "attrlint/Core/LLVM.h"
#include <optional>

namespace clang {
class Expr;
class FunctionDecl;
} // namespace clang

namespace attrlint {

enum class Archetype : uint8_t { Printf, Scanf, Strftime, Strfmon };

StringRef nameOf(Archetype Kind);
/// Takes the spellings that compilers do: `__printf__`, `gnu_printf`.
std::optional<Archetype> parseArchetype(StringRef Spelling);

/// How a function uses a format. Parameters count from 0, without `this`.
struct FormatUse {
  Archetype Kind = Archetype::Printf;
  unsigned Format = 0;
  /// Where the variadic arguments start, if they are what the format describes.
  std::optional<unsigned> FirstArgument;

  auto operator<=>(const FormatUse &) const = default;
};

/// What Function does by its name or by the attributes that Clang accepted.
SmallVector<FormatUse, 1> knownFormatUses(const clang::FunctionDecl &Function);

bool takesFormat(const clang::FunctionDecl &Function, Archetype Kind);

/// The original format, if E calls a `format_arg` function such as gettext.
const clang::Expr *translatedBy(const clang::Expr &E);

/// What the attribute adds to a parameter's index: 1, and 1 more for `this`.
unsigned firstParameterNumber(const clang::FunctionDecl &Function);

/// Whether the last parameter, as the user wrote it, is a pack.
bool endsInPack(const clang::FunctionDecl &Function);

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_FORMATFUNCTIONS_H

//===- Edits.h - From the AST to edits of the user's text -----------------===//
//
// Each function here declines text that is in a system header or a macro's
// body, which a fix must never change.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_ANALYSIS_EDITS_H
#define ATTRLINT_ANALYSIS_EDITS_H

#include "attrlint/Analysis/Unit.h"

namespace attrlint {

/// Ranges run from the start of one token to the end of another.
std::optional<Edit> replace(Unit &U, clang::SourceRange Range,
                            std::string Text);
std::optional<Edit> insertBefore(Unit &U, clang::SourceLocation Token,
                                 std::string Text);
std::optional<Edit> insertAfter(Unit &U, clang::SourceLocation Token,
                                std::string Text);

/// Empty if Range is not one stretch of a file.
StringRef textOf(const Unit &U, clang::SourceRange Range);

/// The line end of the file, and the indentation of the line, that hold Loc.
std::string newLineAt(const Unit &U, clang::SourceLocation Loc);

/// Stem, or a variation of it that the unit does not use.
std::string unusedName(Unit &U, StringRef Stem);

/// Whether Declaration shares its specifiers with no other: not `int a, b;`.
bool isSoleDeclarator(const Unit &U, const clang::DeclaratorDecl &Declaration);

/// A fix that makes all of Edits, or a refusal if one was declined.
FixOrRefusal makeFix(FixLevel Level, std::string Title,
                     ArrayRef<std::optional<Edit>> Edits);

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_EDITS_H

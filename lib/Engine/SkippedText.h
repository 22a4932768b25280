//===- SkippedText.h - A body whose macros are expanded later -------------===//

#ifndef ATTRLINT_LIB_ENGINE_SKIPPEDTEXT_H
#define ATTRLINT_LIB_ENGINE_SKIPPEDTEXT_H

#include "attrlint/Core/LLVM.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/DeclSpec.h"

namespace attrlint {

/// What a word meant to the preprocessor. Macro is null if it meant nothing.
struct MacroMeaning {
  clang::IdentifierInfo *Name;
  clang::MacroInfo *Macro;
};

/// A body without directives, which the lexer has jumped over.
struct SkippedText {
  clang::SourceRange Braces;
  /// The value of __COUNTER__ before it.
  unsigned FirstCount = 0;
  /// All that its expansion depends on.
  ArrayRef<MacroMeaning> Macros;

  /// The tokens that the parser would have had. For the end of the unit.
  clang::CachedTokens expand(clang::Preprocessor &PP) const;
};

/// As they are written, from one brace to the other.
std::vector<clang::Token> lexUnexpanded(clang::SourceRange Braces,
                                        const clang::Preprocessor &PP);

} // namespace attrlint

#endif // ATTRLINT_LIB_ENGINE_SKIPPEDTEXT_H

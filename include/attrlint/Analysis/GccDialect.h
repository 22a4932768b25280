//===- GccDialect.h - What GCC does and no flag of Clang's gives ----------===//

#ifndef ATTRLINT_ANALYSIS_GCCDIALECT_H
#define ATTRLINT_ANALYSIS_GCCDIALECT_H

#include "clang/AST/ASTMutationListener.h"
#include <memory>

namespace clang {
class Diagnostic;
class Preprocessor;
} // namespace clang

namespace attrlint {

/// GCC's -fpack-struct acts like `packed` on every record, and so honours
/// `aligned`. Clang's acts like `#pragma pack(1)`. Null unless the command has
/// the marker for GCC's.
std::unique_ptr<clang::ASTMutationListener>
createStructPacker(const clang::Preprocessor &PP);

/// Whether Error is about a C statement in a naked function. The AST is whole.
bool isAboutNakedBody(const clang::Diagnostic &Error);

/// Takes back Clang's verdict on such a function, which would void its uses.
void acceptNakedBody(clang::Decl &Declaration);

/// Whether GCC takes the code that Error is about.
bool isFineForGcc(const clang::Diagnostic &Error);

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_GCCDIALECT_H

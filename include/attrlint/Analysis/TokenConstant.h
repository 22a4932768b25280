//===- TokenConstant.h - The value of tokens that have no AST -------------===//
//
// Clang keeps no expression for the argument of an attribute that it rejects.
// This covers what such arguments are made of: integers, names of constants,
// sizeof, alignof and arithmetic.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_ANALYSIS_TOKENCONSTANT_H
#define ATTRLINT_ANALYSIS_TOKENCONSTANT_H

#include "attrlint/Core/LLVM.h"
#include "clang/AST/Type.h"
#include "clang/Lex/Token.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace attrlint {

/// What a name stands for. Type is null if that is unknown.
struct Meaning {
  clang::QualType Type;
  bool IsType = false;
  std::optional<int64_t> Value;
};

/// Declaration may be null.
Meaning meaningOf(const clang::NamedDecl *Declaration);

using NameLookup =
    llvm::function_ref<Meaning(clang::IdentifierInfo *Name, bool IsTag)>;

std::optional<int64_t> evaluateTokens(ArrayRef<clang::Token> Tokens,
                                      clang::Preprocessor &PP,
                                      const clang::ASTContext &Context,
                                      NameLookup LookUp = nullptr);

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_TOKENCONSTANT_H

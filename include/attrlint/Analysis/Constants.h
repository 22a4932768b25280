//===- Constants.h - The values of constant expressions -------------------===//

#ifndef ATTRLINT_ANALYSIS_CONSTANTS_H
#define ATTRLINT_ANALYSIS_CONSTANTS_H

#include "clang/AST/Expr.h"

namespace attrlint {

/// A quick test that spares most expressions Clang's evaluator, which is slow
/// to fail. If it is false, E may still be no constant.
bool isPlainlyVariable(const clang::Expr &E);

std::optional<int64_t> constantOf(const clang::Expr &E,
                                  const clang::ASTContext &Context);

std::optional<bool> constantTruth(const clang::Expr &Test,
                                  const clang::ASTContext &Context);

/// Whether E is a null pointer, under any casts.
bool isNullPointer(const clang::Expr &E, clang::ASTContext &Context);

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_CONSTANTS_H

//===- Configuration.h - What other builds may change ---------------------===//

#ifndef ATTRLINT_LIB_CHECKS_EXITS_CONFIGURATION_H
#define ATTRLINT_LIB_CHECKS_EXITS_CONFIGURATION_H

#include "attrlint/Analysis/Unit.h"

namespace attrlint {

/// Answers for the code of one function.
class Configuration {
public:
  Configuration(const clang::FunctionDecl &Function, Unit &U);

  /// Whether another build has another body, or a way out of this one.
  bool hidesControlFlow() const;

  /// Whether Statement is under an `#if` inside the function.
  bool isConditional(const clang::Stmt &Statement) const;

  /// Whether the token at Loc comes from a macro that another build defines
  /// otherwise, as NDEBUG does `assert`.
  bool comesFromVariableMacro(clang::SourceLocation Loc) const;

  /// Whether another build has a macro or another body in the place of Callee.
  bool hasStandIn(const clang::FunctionDecl &Callee) const;

  /// Whether Test, a constant, has its value in every build. Keyword is that of
  /// its statement.
  bool isFixed(const clang::Expr &Test, clang::SourceLocation Keyword) const;

private:
  const clang::FunctionDecl &Function;
  Unit &U;
  ArrayRef<clang::SourceRange> Conditionals;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_EXITS_CONFIGURATION_H

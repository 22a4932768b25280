//===- AssemblySyntax.h - The statements of GNU assembly ------------------===//

#ifndef ATTRLINT_LIB_ANALYSIS_ASSEMBLYSYNTAX_H
#define ATTRLINT_LIB_ANALYSIS_ASSEMBLYSYNTAX_H

#include "attrlint/Analysis/Assembly.h"

namespace attrlint::assembly {

bool isNameCharacter(char C);
StringRef unquoted(StringRef Text);
/// Takes a plain or quoted name off Text, and the spaces after it.
StringRef takeName(StringRef &Text);

/// One statement a line, without comments.
AssemblyText splitStatements(const AssemblyText &Lines);

/// Commas separate, and so do spaces that are not next to an operator.
SmallVector<StringRef> splitOperands(StringRef Text);

struct Statement {
  explicit Statement(StringRef Text);

  bool opensRepetition() const;

  SmallVector<StringRef, 1> Labels;
  StringRef Name, Operands;
  /// Name in lower case.
  std::string Keyword;
};

} // namespace attrlint::assembly

#endif // ATTRLINT_LIB_ANALYSIS_ASSEMBLYSYNTAX_H

//===- DormantAttributes.h - Attributes that another build has ------------===//

#ifndef ATTRLINT_LIB_ANALYSIS_DORMANTATTRIBUTES_H
#define ATTRLINT_LIB_ANALYSIS_DORMANTATTRIBUTES_H

#include "attrlint/Analysis/Unit.h"

namespace attrlint {

class DormantAttributes {
public:
  explicit DormantAttributes(Unit &U) : U(U) {}

  /// Whether Text has Attribute in some configuration: written out, or through
  /// macros, as they are defined here or in a branch that was skipped.
  bool isIn(StringRef Attribute, StringRef Text);

private:
  void findSkippedDefinitions();
  /// Of the macro Name, in this configuration and in others.
  SmallVector<StringRef, 2> definitionsOf(StringRef Name);

  Unit &U;
  std::optional<llvm::DenseMap<StringRef, SmallVector<StringRef, 1>>>
      SkippedDefinitions;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_ANALYSIS_DORMANTATTRIBUTES_H

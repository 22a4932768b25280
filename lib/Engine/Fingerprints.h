//===- Fingerprints.h - Telling whether C declarations are the same -------===//

#ifndef ATTRLINT_LIB_ENGINE_FINGERPRINTS_H
#define ATTRLINT_LIB_ENGINE_FINGERPRINTS_H

#include "attrlint/Analysis/Unit.h"

namespace attrlint {

/// Numbers that are equal, in any two units, for declarations that mean the
/// same to a check. A struct that has a name counts by that name alone, unless
/// it is the declaration itself or is held by value.
class Fingerprints {
public:
  explicit Fingerprints(const Unit &U) : U(U) {}

  uint64_t of(const clang::NamedDecl &Declaration);
  /// For where it is written, and no more.
  static uint64_t ofPlace(const clang::Decl &Declaration);

private:
  uint64_t compute(const clang::NamedDecl &Declaration);
  uint64_t ofAttributes(const clang::Decl &Declaration);
  uint64_t of(clang::QualType Type);

  const Unit &U;
  llvm::DenseMap<const void *, uint64_t> Known;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_ENGINE_FINGERPRINTS_H

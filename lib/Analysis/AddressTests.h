//===- AddressTests.h - Where a body looks at low address bits ------------===//
//
// Code that tests or rounds an address is trusted with it from there on.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_ANALYSIS_ADDRESSTESTS_H
#define ATTRLINT_LIB_ANALYSIS_ADDRESSTESTS_H

#include "AddressValues.h"

namespace attrlint {

class AddressTests {
public:
  AddressTests(const Body &Code, AddressValues &Values);

  ArrayRef<unsigned> parameters() const { return Parameters; }

  /// Forgets the addresses that a test before Position guards.
  Addresses unguarded(const Addresses &Value, unsigned Position) const;

private:
  /// What a test of an address is about. Two spellings of `&s->m` are two
  /// sources, so those go by their member or object.
  using Subject = std::pair<const void *, unsigned>;

  SmallVector<Subject, 2> subjectsOf(const Address &A) const;
  void markTested(const clang::Expr &Operand, unsigned Position);

  AddressValues &Values;
  llvm::DenseMap<Subject, unsigned> TestedAt;
  std::vector<unsigned> Parameters;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_ANALYSIS_ADDRESSTESTS_H

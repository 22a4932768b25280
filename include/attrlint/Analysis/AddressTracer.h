//===- AddressTracer.h - Recording where a body's addresses go ------------===//

#ifndef ATTRLINT_ANALYSIS_ADDRESSTRACER_H
#define ATTRLINT_ANALYSIS_ADDRESSTRACER_H

#include "attrlint/Analysis/AddressFlow.h"
#include "attrlint/Analysis/Place.h"
#include "attrlint/Analysis/Sinks.h"

namespace attrlint {

/// A use that one function shows to be misaligned, with the syntax to fix.
struct Escape {
  Location At;
  Holder Into;
  /// The pointer, or the lvalue that a reference binds.
  const clang::Expr *Value = nullptr;
  AddressSource::Category Kind = AddressSource::PackedMember;
  /// The lvalue or the allocation that the address is of.
  const clang::Expr *Source = nullptr;
  Place Where;
  Displacement Moved;
};

/// Constructing this records the AddressFlow of a body.
class AddressTrace {
public:
  explicit AddressTrace(const Body &Code);

  ArrayRef<Escape> escapes() const { return Escapes; }

private:
  std::vector<Escape> Escapes;
};

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_ADDRESSTRACER_H

//===- Sequences.h - Recording a list that follows field order ------------===//

#ifndef ATTRLINT_LIB_CHECKS_FIELDORDER_SEQUENCES_H
#define ATTRLINT_LIB_CHECKS_FIELDORDER_SEQUENCES_H

#include "Structs.h"

namespace attrlint {

/// A field, and the text that goes with it.
struct FieldText {
  unsigned Field;
  clang::SourceRange Range;
};

/// A sequence that goes by position, with its fillers and no items yet.
Sequence positional(const clang::RecordDecl &Record, const Unit &U);

/// Records Result with the text of Entries, which lie in Whole. If that text
/// cannot be moved, records the hazards that keep its order.
void recordSequence(const clang::RecordDecl &Record, Sequence Result,
                    ArrayRef<FieldText> Entries, clang::SourceRange Whole,
                    Unit &U);

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_FIELDORDER_SEQUENCES_H

//===- ShownFindings.h - Joining a unit's findings with the program's -----===//
//
// The unit's findings are fresh, and the whole program's are complete. Where
// the unit says what it said when the program was last analysed, the program's
// verdict stands, and moves with its line. So a finding neither blinks between
// the two analyses, nor outlives an edit that the unit can judge.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_SERVER_SHOWNFINDINGS_H
#define ATTRLINT_LIB_SERVER_SHOWNFINDINGS_H

#include "Document.h"

namespace attrlint {

struct ShownFinding {
  /// In the present text.
  size_t Offset = 0;
  const Finding *Found = nullptr;
  /// Whether the whole program, if it has a say, agreed to the fix.
  bool IsConfirmed = false;
};

/// By offset. Doc must not be due.
std::vector<ShownFinding> shownFindings(const Document &Doc, bool IsSettled);

/// The findings, in all files, that have the last word on Doc.
ArrayRef<Finding> finalFindings(const Document &Doc);

} // namespace attrlint

#endif // ATTRLINT_LIB_SERVER_SHOWNFINDINGS_H

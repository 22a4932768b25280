//===- SurveyedRecords.h - What the layout surveys share ------------------===//

#ifndef ATTRLINT_LIB_CHECKS_SURVEYS_SURVEYEDRECORDS_H
#define ATTRLINT_LIB_CHECKS_SURVEYS_SURVEYEDRECORDS_H

#include "attrlint/Analysis/Unit.h"
#include "attrlint/Core/Layout.h"

namespace attrlint {

/// How other facts refer to a layout.
struct RecordKey {
  uint64_t Size = 0;
  Location At;
  std::string Name, Target;

  auto operator<=>(const RecordKey &) const = default;
};

RecordKey keyOf(const clang::RecordDecl &Record, Unit &U);
RecordKey keyOf(const RecordLayout &Layout);

/// Has surveyedRecords() list Record, which must have a layout.
void surveyRecord(const clang::RecordDecl &Record, Unit &U);

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_SURVEYS_SURVEYEDRECORDS_H

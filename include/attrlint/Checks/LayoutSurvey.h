//===- LayoutSurvey.h - The layouts of all records of a program -----------===//

#ifndef ATTRLINT_CHECKS_LAYOUTSURVEY_H
#define ATTRLINT_CHECKS_LAYOUTSURVEY_H

#include "attrlint/Checks/Check.h"
#include "attrlint/Core/Layout.h"
#include "attrlint/Core/Summary.h"

namespace attrlint {

/// Runs as a check does, but only records facts.
const Check &layoutSurvey(bool WithSystemHeaders);

/// What the survey found, with the greatest saving first and then by name.
std::vector<RecordReport> surveyedRecords(const Summary &Facts);

} // namespace attrlint

#endif // ATTRLINT_CHECKS_LAYOUTSURVEY_H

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

/// What the text of one file has to do with layouts. Offsets are in its bytes.
struct FileLayouts {
  /// The name of a record or of a field, where it is declared or used.
  struct Mention {
    unsigned Offset = 0, Length = 0;
    /// An index into Records.
    size_t Record = 0;
    std::optional<MemberLayout> Member;
  };

  std::vector<RecordReport> Records;
  std::vector<Mention> Mentions;
  /// Each with the end of the declarator that it follows.
  std::vector<std::pair<unsigned, Gap>> Gaps;
};

/// Surveys the text of the main file, and perhaps of the user's headers.
const Check &mentionSurvey(bool WithHeaders);
FileLayouts layoutsIn(const Summary &Facts, const SourceFile &File);

} // namespace attrlint

#endif // ATTRLINT_CHECKS_LAYOUTSURVEY_H

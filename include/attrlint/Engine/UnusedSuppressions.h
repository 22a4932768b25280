//===- UnusedSuppressions.h - Comments that no longer silence anything ----===//

#ifndef ATTRLINT_ENGINE_UNUSEDSUPPRESSIONS_H
#define ATTRLINT_ENGINE_UNUSEDSUPPRESSIONS_H

#include "attrlint/Core/Sources.h"
#include "attrlint/Engine/Engine.h"

namespace attrlint {

/// Names these findings. It looks at no unit, so it is not among allChecks().
inline constexpr Check UnusedSuppression{
    "unused-suppression", "a NOLINT comment that no longer matches a finding",
    nullptr};

/// Reports the globs in Path that start with `attr-` and match none of
/// Suppressed. Any other may be meant for clang-tidy.
Error findUnusedSuppressions(StringRef Path, const SuppressedPlaces &Suppressed,
                             SettingsProvider &Provider, Sources &Files,
                             std::vector<Finding> &Findings);

} // namespace attrlint

#endif // ATTRLINT_ENGINE_UNUSEDSUPPRESSIONS_H

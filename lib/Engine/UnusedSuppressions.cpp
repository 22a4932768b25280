//===- UnusedSuppressions.cpp - Comments that no longer silence anything --===//

#include "attrlint/Engine/UnusedSuppressions.h"
#include "attrlint/Core/Suppression.h"
#include "attrlint/Core/Text.h"

namespace attrlint {

/// What is wrong with one glob of Comment, or nothing.
static std::string judge(const Suppression &Comment, StringRef Glob,
                         const SuppressedPlaces &Suppressed,
                         const Settings &Config) {
  auto Named = llvm::filter_to_vector(
      allChecks(), [&](const Check *C) { return matchesCheck(Glob, C->Name); });
  if (Named.empty())
    return format("'{0}' names no check{1}", Glob,
                  didYouMean(Glob, allCheckNames()));
  if (Comment.IsUnpaired)
    return Comment.describeUnpaired();
  // What a check would have found that was turned off is unknown.
  auto Ran = [&](const Check *C) { return isEnabled(*C, Config); };
  if (llvm::none_of(Named, Ran) || llvm::any_of(Named, [&](const Check *C) {
        return C->IsOnByDefault && !Ran(C);
      }))
    return "";
  if (llvm::any_of(Named, [&](const Check *C) {
        auto From = [&](unsigned Offset) {
          return Suppressed.lower_bound(
              {C->Name.str(), {Comment.At.File, Offset}});
        };
        return From(Comment.From) != From(Comment.To);
      }))
    return "";
  return format("'{0}' has no finding to suppress here in this build", Glob);
}

Error findUnusedSuppressions(StringRef Path, const SuppressedPlaces &Suppressed,
                             SettingsProvider &Provider, Sources &Files,
                             std::vector<Finding> &Findings) {
  Expected<bool> IsExcluded = Provider.excludes(Path);
  if (!IsExcluded || *IsExcluded)
    return IsExcluded.takeError();
  Expected<SourceFile> File = Files.open(Path);
  if (!File)
    return File.takeError();
  const Settings &Config = cantFail(Provider.forFile(Path));
  for (const Suppression &Comment :
       findSuppressions(FileRef(*File), cantFail(Files.contentOf(*File))))
    for (StringRef Glob : Comment.globs())
      if (Glob.starts_with("attr-"))
        if (std::string Fault = judge(Comment, Glob, Suppressed, Config);
            !Fault.empty())
          Findings.push_back(UnusedSuppression.advice(Comment.At, Fault));
  return Error::success();
}

} // namespace attrlint

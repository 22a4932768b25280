//===- Settings.h - What .attrlint.yaml says ------------------------------===//

#ifndef ATTRLINT_CORE_SETTINGS_H
#define ATTRLINT_CORE_SETTINGS_H

#include "attrlint/Core/CheckFilter.h"
#include "llvm/ADT/StringMap.h"
#include <memory>
#include <mutex>

namespace attrlint {

/// A project's own allocator. Exactly one of the two numbers is set.
struct AlignedAllocator {
  std::string Name;
  /// What every block is aligned to, in bytes.
  uint64_t Alignment = 0;
  /// The argument that gives the alignment, counted from 1.
  unsigned AlignmentArgument = 0;
};

/// A file or folder, or those below a folder that match a glob.
struct PathPattern {
  /// Absolute, with symbolic links resolved.
  std::string Root;
  /// May be empty.
  std::string Glob;

  bool covers(StringRef Path) const;
};

/// The settings that the facts of a unit depend on.
struct CheckOptions {
  std::vector<AlignedAllocator> AlignedAllocators;
  /// Functions and macros that cope with any address, whatever their types or
  /// bodies suggest.
  std::vector<std::string> ByteHelpers;
  /// The fewest bytes that a better field order must save to be reported.
  unsigned LeastSaving = 1;
  /// Files and folders, absolute, whose structs are never reordered.
  std::vector<std::string> PublicAbiPaths;
};

struct Settings : CheckOptions {
  /// Where these were read. Empty for the defaults.
  std::string File;
  CheckFilter Checks;
  /// Read for their facts, but neither reported nor edited.
  std::vector<PathPattern> Excluded;
  /// Added to every compile command.
  std::vector<std::string> ExtraArguments;
  /// The linker's command line, as a shell would take it.
  std::string LinkFlags;
  /// Absolute. The paths in LinkFlags start here.
  std::string LinkFolder;
};

/// Writes Config as a settings file that enables just EnabledChecks.
void printSettings(const Settings &Config, ArrayRef<StringRef> EnabledChecks,
                   llvm::raw_ostream &OS);

/// Finds and caches the settings that apply to a file. Thread-safe.
class SettingsProvider {
public:
  struct Overrides {
    /// Globs that come after those of the settings file.
    std::string Checks;
    /// Read in place of the nearest `.attrlint.yaml`.
    std::string File;
    /// Stand in for those of the settings file.
    std::string LinkFlags;
    /// Globs that come before those of the settings file.
    std::string DefaultChecks;
  };

  static Expected<std::unique_ptr<SettingsProvider>>
  create(const Overrides &Given, std::vector<StringRef> CheckNames);

  /// Path is absolute. The result lives as long as this provider.
  Expected<const Settings &> forFile(StringRef Path);

  /// Whether the settings of Path exclude it. For a file that has none, such as
  /// one behind a link out of the project, all settings read so far count.
  Expected<bool> excludes(StringRef Path);

private:
  SettingsProvider() = default;
  std::shared_ptr<const Settings> withOverrides(Settings Result) const;
  Expected<std::shared_ptr<const Settings>> read(StringRef Path) const;
  Expected<std::shared_ptr<const Settings>> forFolder(StringRef Folder);

  std::vector<StringRef> CheckNames;
  CheckFilter FirstChecks, LastChecks;
  std::string LinkFlags, CurrentFolder;
  /// In force where there is no file, or everywhere if one was named.
  std::shared_ptr<const Settings> Fallback;
  bool Searches = true;

  std::mutex Lock;
  llvm::StringMap<std::shared_ptr<const Settings>> ByFolder;
  /// Those of ByFolder that come from a file of their own.
  std::vector<const Settings *> Found;
};

} // namespace attrlint

#endif // ATTRLINT_CORE_SETTINGS_H

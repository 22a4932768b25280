//===- Job.h - What a worker is asked, and what it answers ----------------===//

#ifndef ATTRLINT_LIB_PROJECT_JOB_H
#define ATTRLINT_LIB_PROJECT_JOB_H

#include "Toolchain.h"
#include "attrlint/Core/Settings.h"

namespace attrlint {

/// All that the files of a job have in common.
struct Setup {
  std::string Directory;
  /// For Clang's front end.
  std::vector<std::string> Arguments;
  /// Unset if the project's compiler is Clang.
  std::optional<Toolchain> Gcc;
  CheckOptions Options;
  /// Indices into allInspections().
  std::vector<unsigned> Checks;
  /// Equal for setups that differ only in macros and include folders.
  uint64_t Dialect = 0;
  /// The answer's paths are relative to this folder.
  std::string Root;
  /// Takes no shortcuts.
  bool IsPlain = false;
};

struct Source {
  /// Absolute, with links resolved, and as the command names it.
  std::string Path, PathAsGiven;
};

/// By absolute path, with links resolved.
using UnsavedTexts = std::map<std::string, std::string>;

/// Library headers to parse ahead, for one job and later ones of its family.
struct PreludeOrder {
  uint64_t Family = 0;
  /// Without the macros and folders that are the project's own.
  Setup How;
  /// Empty if no prelude is wanted.
  std::vector<std::string> Headers;
};

struct AssemblerSetup {
  bool IsPreprocessed = false;
  /// Where `.include` looks.
  std::vector<std::string> Folders;
};

struct Job {
  Setup How;
  std::vector<Source> Sources;
  UnsavedTexts Unsaved;
  /// Set for the one source of an editor: where it was last changed.
  std::optional<unsigned> EditedAt;
  PreludeOrder Prelude;
  /// The worker is unlikely to get another file.
  bool IsOnlyFile = false;
  /// Set if the one source is assembly.
  std::optional<AssemblerSetup> Assembler;
};

/// A path that a parse looked at, and what it found there.
struct Input {
  enum Category : uint8_t { Missing, Folder, File };

  /// Relative to the root, if it lies below it.
  std::string Path;
  Category Kind = Missing;
  /// Set if links lead elsewhere.
  std::string RealPath;
  uint64_t Digest = 0;

  StringRef target() const { return RealPath.empty() ? Path : RealPath; }
  bool operator==(const Input &) const = default;
};

struct Parsed {
  /// From Summary::encode.
  std::string Facts;
  std::vector<Input> Inputs;
  /// Clang's first few errors, each with its place.
  std::vector<std::string> Errors;
  unsigned ErrorCount = 0;
  bool HadPrelude = false;
};

struct Answer {
  enum Category : uint8_t {
    /// Process has turned to one source, and is to blame if it runs away.
    Begun,
    /// Result belongs to one source.
    Analysed,
    /// The job is over. A source without an answer made a process crash.
    Finished,
    /// The process that got the job cannot do it, and has left. Its parent is
    /// listening.
    SendAgain,
  };

  Category Kind = Finished;
  /// An index into the job's sources.
  size_t Index = 0;
  Parsed Result;
  int Process = 0;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_JOB_H

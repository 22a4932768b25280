//===- Planner.h - From a compile command to a worker's job ---------------===//

#ifndef ATTRLINT_LIB_PROJECT_PLANNER_H
#define ATTRLINT_LIB_PROJECT_PLANNER_H

#include "Job.h"
#include "Translator.h"
#include "attrlint/Engine/Engine.h"
#include "attrlint/Project/Project.h"
#include <deque>

namespace attrlint {

/// How much of a command counts: all, or what the C++ library's headers need.
enum class Extent : uint8_t { Whole, ForLibrary };

/// Thread-safe.
class Planner {
public:
  /// Options must outlive the result.
  static Expected<std::unique_ptr<Planner>>
  create(const Database &Project, const ProjectOptions &Options);

  /// The folder that holds the sources and the build. What is stored names
  /// paths from there, so that it serves a checkout elsewhere.
  const std::string &root() const { return Root; }
  /// A path, or an option that ends in one, with a mark in place of the root.
  std::string withoutRoot(StringRef Word) const;

  struct Identified {
    CommandLine Line;
    uint64_t Dialect = 0;
    /// Equal for two commands if they would read one file alike: it stands for
    /// the flags, the toolchain, the options and the checks.
    std::string Identity;
  };
  /// It is quick, since Clang's driver is asked once for each dialect.
  Expected<Identified> identify(const Command &Entry, const UnitOptions &Plan,
                                Extent Part = Extent::Whole);
  Expected<Setup> setUp(const Command &Entry, const UnitOptions &Plan,
                        Extent Part = Extent::Whole);

  /// For one of Database::Others. Unset if it is not assembly that we can read.
  std::optional<Job> jobForAssembly(const Command &Entry,
                                    const Settings &Config);

  /// Adds a worker's Result for File, or its lack, to Analysis.
  void add(StringRef File, const Parsed *Result,
           ProjectAnalysis &Analysis) const;

private:
  Planner(CompilerPolicy Policy, const ProjectOptions &Options,
          std::string Root)
      : Commands(std::move(Policy), Options.ExtraArguments), Options(Options),
        Root(std::move(Root)) {}

  Expected<uint64_t> dialectOf(const Command &Entry, CommandLine Line,
                               const UnitOptions &Plan);
  Error addArguments(const Command &Entry, const CommandLine &Line, Setup &How);
  void removeRoot(std::vector<Flag> &Flags) const;

  Translator Commands;
  const ProjectOptions &Options;
  std::string Root;
  std::mutex Lock;
  /// By folder and command: a digest of what the compiler and the driver say.
  std::map<std::pair<std::string, CommandLine>, uint64_t> Toolchains;
  /// The last few, by identity. A worker puts in its own file.
  std::deque<std::pair<std::string, Setup>> Setups;
};

UnsavedTexts textsOf(const UnsavedFiles &Unsaved);

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_PLANNER_H

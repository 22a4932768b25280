//===- Engine.h - What every host runs ------------------------------------===//
//
// A host plans its units, gives each parse an analyzer, merges the summaries
// and links them. A host that sees one file links that one summary, so no check
// knows where it runs.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_ENGINE_ENGINE_H
#define ATTRLINT_ENGINE_ENGINE_H

#include "attrlint/Checks/Check.h"
#include "attrlint/Core/Settings.h"
#include "attrlint/Core/Summary.h"
#include "attrlint/Core/UnsavedFiles.h"
#include <functional>

namespace clang {
class ASTConsumer;
class Preprocessor;
class Token;
} // namespace clang

namespace attrlint {

struct InertBodies;

inline bool isEnabled(const Check &C, const Settings &Config) {
  return Config.Checks.enables(C.Name, C.IsOnByDefault);
}
bool enablesAnyCheck(const Settings &Config);

struct UnitOptions {
  const Settings *Config = nullptr;
  std::vector<const Check *> Checks;
  /// If it is set, bodies are parsed on demand. The parser must be allowed to
  /// skip them, and no code can be generated.
  InertBodies *Inert = nullptr;
  /// May be null. Called after each token, and may choose other checks.
  std::function<void(const clang::Token &, std::vector<const Check *> &)>
      OnToken;
  /// May be null. Receives a function to call before a fork. It does once what
  /// each copy would do for the headers.
  std::function<void()> *WorkAhead = nullptr;
};

/// The options for each of Files. A check that any of them enables runs on
/// all, since it may need their facts. Only, if it is set, runs in their place.
Expected<std::vector<UnitOptions>> planUnits(ArrayRef<StringRef> Files,
                                             SettingsProvider &Provider,
                                             const Check *Only = nullptr);

/// Receives a unit's facts, among them the findings that need no other unit.
using UnitReceiver = std::function<void(const Summary &, const Unit &)>;

/// Must be called before PP reads its first token.
std::unique_ptr<clang::ASTConsumer> createUnitAnalyzer(clang::Preprocessor &PP,
                                                       UnitOptions Options,
                                                       UnitReceiver Done);

/// How much of the program a summary covers.
enum class Coverage : uint8_t { Partial, Whole };

/// What follows from facts alone. As a fact itself, it saves link() that work.
struct Conclusions {
  Coverage Seen = Coverage::Partial;
  std::set<Finding> Reports;

  auto operator<=>(const Conclusions &) const = default;
};

Conclusions conclude(const Summary &Facts, Coverage Seen);

/// The name of a check, and a place where a comment suppressed its finding.
using SuppressedPlaces = std::set<std::pair<std::string, Location>>;

/// The findings that the settings enable and no NOLINT comment suppresses,
/// sorted, each once. Suppressed, if it is set, receives those that one does.
Expected<std::vector<Finding>> link(const Summary &Facts, Coverage Seen,
                                    SettingsProvider &Provider,
                                    const UnsavedFiles &Unsaved = {},
                                    SuppressedPlaces *Suppressed = nullptr);

} // namespace attrlint

#endif // ATTRLINT_ENGINE_ENGINE_H

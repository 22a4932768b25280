//===- Forecast.h - What the start of a source will have parsed -----------===//
//
// Until a source has its first token, it only enters headers and defines
// macros. A header of the project's mostly starts in the same way. So two
// sources that seem to start differently often take the same first steps.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_PROJECT_FORECAST_H
#define ATTRLINT_LIB_PROJECT_FORECAST_H

#include "HeaderScout.h"

namespace attrlint {

/// The files that the parse has been asked to include, by their identity.
using IncludedFiles =
    llvm::DenseMap<llvm::sys::fs::UniqueID, clang::OptionalFileEntryRef>;

/// A file, and the part of its prologue that has been done ahead of it.
struct Visit {
  struct Outcome {
    const Directive *Of = nullptr;
    /// Each is for one kind of directive.
    const ScoutedFile *Included = nullptr;
    const clang::MacroInfo *Defined = nullptr;
    bool Holds = false;

    auto operator<=>(const Outcome &) const = default;
  };

  const ScoutedFile *File = nullptr;
  std::vector<Outcome> Done;
  /// The directives that may yet be done ahead.
  ArrayRef<Directive> Rest;

  bool operator==(const Visit &Other) const {
    return File == Other.File && Done == Other.Done;
  }
};

/// Enters a header, or defines a macro of the source's.
struct Step {
  const ScoutedFile *Header = nullptr;
  std::vector<Visit::Outcome> Done;
  StringRef Macro, Value;

  bool operator<(const Step &Other) const {
    return std::tie(Header, Done, Macro, Value) <
           std::tie(Other.Header, Other.Done, Other.Macro, Other.Value);
  }
};

class Forecast {
public:
  /// The parse that the steps are for.
  struct Context {
    clang::Preprocessor &PP;
    HeaderScout Scout;
    IncludedFiles Included;
    /// Steps are then only the includes of the source itself.
    bool IsCautious = false;
  };

  Forecast(const ScoutedFile &Source, Context &Parse);

  /// Unset if the source must be read from here on.
  std::optional<Step> next();
  /// The step has been taken: that of a macro, or else the last Depth visits.
  void advance(size_t Depth);
  /// The source, and then each header that the one before is about to enter.
  ArrayRef<Visit> visits() const { return Visits; }

private:
  void enter(const ScoutedFile &File);
  void include(const Directive &Include);
  void branch();
  void skipBranch();
  std::optional<bool> evaluate(const Directive &Conditional) const;
  std::optional<bool> evaluate(const Directive::Test &Test) const;

  Context *Parse;
  std::vector<Visit> Visits;
};

/// Whether the parse has yet to come upon File, or the name of its guard.
bool isUntouched(const ScoutedFile &File, const Forecast::Context &Parse);

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_FORECAST_H

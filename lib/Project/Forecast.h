//===- Forecast.h - What the start of a source will have parsed -----------===//
//
// Until a source has its first token, it only enters headers and defines
// macros. A header of the project's mostly starts in the same way. So two
// sources that seem to start differently often take the same first steps.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_PROJECT_FORECAST_H
#define ATTRLINT_LIB_PROJECT_FORECAST_H

#include "HeaderFinder.h"

namespace attrlint {

/// The parse that takes the steps.
struct SharedParse {
  struct Inclusion {
    clang::OptionalFileEntryRef File;
    /// False if only a prelude has it. Its guard must hear of the next include.
    bool IsBySource = false;
  };

  SharedParse(clang::Preprocessor &PP, FileView &Files)
      : PP(PP), Finder(PP, Files) {}

  /// Whether it has yet to come upon File, or the name of its guard.
  bool isUntouched(const FoundFile &File) const;

  clang::Preprocessor &PP;
  HeaderFinder Finder;
  llvm::DenseMap<llvm::sys::fs::UniqueID, Inclusion> Included;
  /// Steps are then only the includes of the source itself.
  bool IsCautious = false;
};

/// A file, and the part of its prologue that has been done ahead of it.
struct Visit {
  struct Outcome {
    const PrologueLine *Of = nullptr;
    /// Each is for one kind of directive.
    const FoundFile *Included = nullptr;
    const clang::MacroInfo *Defined = nullptr;
    bool Holds = false;

    auto operator<=>(const Outcome &) const = default;
  };

  const FoundFile *File = nullptr;
  std::vector<Outcome> Done;
  /// The directives that may yet be done ahead.
  ArrayRef<PrologueLine> Rest;

  bool operator==(const Visit &Other) const {
    return File == Other.File && Done == Other.Done;
  }
};

/// Enters a header, or defines a macro of the source's.
struct Step {
  const FoundFile *Header = nullptr;
  std::vector<Visit::Outcome> Done;
  StringRef Macro, Value;

  bool operator<(const Step &Other) const {
    return std::tie(Header, Done, Macro, Value) <
           std::tie(Other.Header, Other.Done, Other.Macro, Other.Value);
  }
};

class Forecast {
public:
  Forecast(const FoundFile &Source, SharedParse &Parse);

  /// Unset if the source must be read from here on.
  std::optional<Step> next();
  /// The step has been taken: that of a macro, or else the last Depth visits.
  void advance(size_t Depth);
  /// The source, and then each header that the one before is about to enter.
  ArrayRef<Visit> visits() const { return Visits; }

private:
  void enter(const FoundFile &File);
  void include(const PrologueLine &Include);
  void branch();
  void skipBranch();
  std::optional<bool> evaluate(const PrologueLine &Conditional) const;
  std::optional<bool> evaluate(const PrologueLine::Test &Test) const;

  SharedParse *Parse;
  std::vector<Visit> Visits;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_FORECAST_H

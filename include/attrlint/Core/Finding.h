//===- Finding.h - What a check reports -----------------------------------===//

#ifndef ATTRLINT_CORE_FINDING_H
#define ATTRLINT_CORE_FINDING_H

#include "attrlint/Core/Location.h"
#include <optional>
#include <variant>
#include <vector>

namespace attrlint {

struct Note {
  Location At;
  std::string Message;

  auto operator<=>(const Note &) const = default;
};

/// The steps from a finding to its cause. The middle of a long chain is left
/// out, so that extending one takes constant time.
class Chain {
public:
  Chain &prepend(Note Step);
  Chain &append(Note Step);
  std::vector<Note> steps() const;

private:
  void shorten();

  SmallVector<Shared<Note>, 0> Steps;
  bool HasGap = false;
};

/// Replaces Length bytes. Edits sort in the order in which they are applied.
struct Edit {
  Location At;
  unsigned Length = 0;
  /// Orders insertions at one place: `[[noreturn]]` must precede GNU
  /// attributes, whichever check adds them.
  enum Precedence : uint8_t { First, Any } Order = Any;
  std::string Text;

  auto operator<=>(const Edit &) const = default;
};

/// Content, which starts at the offset Start of its file, with Edits made.
std::string applyEdits(StringRef Content, ArrayRef<Edit> Edits,
                       size_t Start = 0);

enum class FixLevel : uint8_t {
  /// Keeps the meaning of all code, also of code that we cannot see.
  Safe,
  /// Keeps the meaning of the code that we can see, but changes an ABI or
  /// guesses an intent.
  Unsafe,
  /// Shown, and never applied in batch.
  Suggestion,
};

struct Fix {
  FixLevel Level = FixLevel::Safe;
  std::string Title;
  std::vector<Edit> Edits;
  /// Findings of the same check whose fixes must be applied with this one.
  std::vector<Location> Requires;

  auto operator<=>(const Fix &) const = default;
};

/// A fix, or the reason why there is none.
using FixOrRefusal = std::variant<Fix, Note>;

enum class Severity : uint8_t { Defect, Advice };

struct Finding {
  Location At;
  std::string Check;
  std::string Message;
  Severity Kind = Severity::Defect;
  std::vector<Note> Notes;
  std::optional<Fix> Remedy;

  /// Adds a note, unless it has no place to point at.
  Finding &note(Location Where, std::string Text);
  Finding &note(const Chain &Story);
  Finding &offer(FixOrRefusal Offer);

  auto operator<=>(const Finding &) const = default;
};

StringRef nameOf(FixLevel Level);
StringRef nameOf(Severity Kind);

/// The note that introduces a fix, in every host.
std::string describe(const Fix &Remedy);

} // namespace attrlint

#endif // ATTRLINT_CORE_FINDING_H

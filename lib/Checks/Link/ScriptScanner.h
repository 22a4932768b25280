//===- ScriptScanner.h - The words of a linker script ---------------------===//
//
// What makes a word depends on the context: `a*b` is a product in an expression
// and one pattern in a section list. So the parser says what it expects.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_CHECKS_LINK_SCRIPTSCANNER_H
#define ATTRLINT_LIB_CHECKS_LINK_SCRIPTSCANNER_H

#include "LinkerScript.h"

namespace attrlint {

/// After the first failure it is at the end of the text, so loops stop.
class ScriptScanner {
public:
  enum WordKind : uint8_t { Symbol, SectionName, Pattern };

  explicit ScriptScanner(const ScriptText &Source);

  bool atEnd() const { return Rest.empty(); }
  /// What follows, from the next word or sign on.
  StringRef rest() const { return Rest; }
  /// Goes back to an earlier rest().
  void rewind(StringRef Earlier);
  Location here();

  bool accept(StringRef Sign);
  void expect(StringRef Sign);
  /// Whether a list goes on. If not, its Closing sign has been read.
  bool continuesTo(StringRef Closing);

  /// Reads the first of Keywords that is the next word, if any is.
  bool acceptKeyword(std::initializer_list<StringRef> Keywords);
  /// Without quotes. Unset if no word is next.
  std::optional<StringRef> acceptWord(WordKind Kind);
  StringRef expectWord(WordKind Kind);

  /// Fails with "expected Wanted, but found ...".
  void reject(StringRef Wanted);
  /// The first failure counts. Message gets the present file and line.
  void fail(StringRef Message);
  /// Passes on the failure of another file, which names its own place.
  void fail(Error Problem);
  Error takeError() const;

private:
  void advance(size_t Length);
  StringRef peek(WordKind Kind) const;

  StringRef Text, Rest;
  Location Last;
  std::string Failure;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_LINK_SCRIPTSCANNER_H

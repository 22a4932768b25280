//===- Prologue.h - The directives that a file starts with ----------------===//

#ifndef ATTRLINT_LIB_PROJECT_PROLOGUE_H
#define ATTRLINT_LIB_PROJECT_PROLOGUE_H

#include "attrlint/Core/LLVM.h"
#include "clang/Basic/LangOptions.h"
#include <vector>

namespace attrlint {

struct PrologueLine {
  /// A Define is of a number, a string or nothing. Any other is Unknown, and so
  /// is code.
  enum Category : uint8_t { Include, Define, If, Elif, Else, Endif, Unknown };

  /// `X`, `!X`, `defined X` or `!defined X`, where X may be a number.
  struct Test {
    StringRef Word;
    bool IsNegated = false, IsOfValue = false;
  };

  bool endsBranch() const {
    return Kind == Elif || Kind == Else || Kind == Endif;
  }
  /// By how much it changes the depth of conditionals.
  int nesting() const { return int(Kind == If) - int(Kind == Endif); }

  Category Kind = Unknown;
  /// From the word after the `#` to the last token.
  StringRef Text;
  /// A macro's, or a header's with its quotes or brackets.
  StringRef Name;
  StringRef Value;
  /// It holds if all tests of one alternative do. Empty if it is more involved.
  std::vector<SmallVector<Test, 1>> Condition;
};

/// What comes before the first code that every configuration reads.
struct Prologue {
  /// The macro of its include guard, whose directives are not listed.
  StringRef Guard;
  /// The last is an include.
  std::vector<PrologueLine> Lines;
};

/// Text must end in a null character.
Prologue readPrologue(StringRef Text, const clang::LangOptions &Language);

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_PROLOGUE_H

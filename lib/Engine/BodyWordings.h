//===- BodyWordings.h - What the tokens of a body come to -----------------===//
//
// Expanding the macros in a kernel's inline functions takes a sixth of a parse.
// The same text with the same macros gives the same tokens, so it is enough to
// do that in one unit.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_ENGINE_BODYWORDINGS_H
#define ATTRLINT_LIB_ENGINE_BODYWORDINGS_H

#include "SkippedText.h"
#include "attrlint/Engine/InertBodies.h"

namespace attrlint {

/// What HeaderBodies needs to know of a body's tokens.
struct Wording {
  uint64_t Digest = 0;
  /// The values that __COUNTER__ takes in it.
  unsigned FirstCount = 0, EndCount = 0;
  /// Its identifiers, each once.
  SmallVector<clang::IdentifierInfo *, 32> Names;
};

/// Appends Text with the values of __COUNTER__ counted from First, since they
/// differ among units. False if Text has none.
bool appendUncounted(StringRef Text, unsigned First, unsigned End,
                     SmallVectorImpl<char> &Result);

class BodyWordings final : public clang::PPCallbacks {
public:
  /// PP owns the result.
  static BodyWordings &listenTo(clang::Preprocessor &PP, InertBodies &Known);

  /// The lexer has just read Brace. A body that is known from another unit may
  /// be skipped, or parsed. Any other must be read, and given to learn().
  std::optional<Wording> recall(const clang::Token &Brace);
  /// Has the lexer go on at the end of the body that was recalled.
  const SkippedText &skip();
  /// Unset if there are no tokens.
  std::optional<Wording> learn(ArrayRef<clang::Token> Tokens);

private:
  BodyWordings(clang::Preprocessor &PP, InertBodies &Known)
      : PP(PP), Known(Known) {}

  void MacroExpands(const clang::Token &Name,
                    const clang::MacroDefinition &Definition,
                    clang::SourceRange, const clang::MacroArgs *Args) override;
  clang::IdentifierInfo *wordAt(unsigned Index);
  uint64_t digestOfMacro(const clang::MacroInfo &Macro);
  /// Sets Meanings.
  uint64_t digestMacros(ArrayRef<unsigned> Indices);
  bool areIdle(ArrayRef<InertBodies::CountedWord> Counted) const;
  bool standsAlone(const clang::Token &Last) const;
  void remember(ArrayRef<clang::Token> Tokens, Wording &Read);

  clang::Preprocessor &PP;
  InertBodies &Known;
  /// Those of Known.Words, as far as they were needed.
  std::vector<clang::IdentifierInfo *> Words;
  llvm::DenseMap<const clang::MacroInfo *, uint64_t> MacroDigests;
  llvm::BumpPtrAllocator Storage;

  // Of the present body.
  clang::SourceLocation Begin;
  /// From its first brace to the end of the file.
  StringRef Text;
  unsigned FirstCount = 0;
  const InertBodies::Expansion *Recalled = nullptr;
  SmallVector<MacroMeaning, 64> Meanings;
  /// Where to remember it. Null if that cannot be done.
  InertBodies::Place *Learning = nullptr;
  llvm::SmallSetVector<clang::IdentifierInfo *, 32> Consulted;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_ENGINE_BODYWORDINGS_H

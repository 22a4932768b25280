//===- DeferredBodies.h - Function bodies that are parsed on demand -------===//
//
// Most of the time of a parse goes into bodies that no check looks at. Their
// tokens are put aside, for the entry that Clang's parser has for templates in
// Microsoft's dialect. Such a function says that it has a body, so only code
// that reads one needs to ask for it.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_ENGINE_DEFERREDBODIES_H
#define ATTRLINT_LIB_ENGINE_DEFERREDBODIES_H

#include "SkippedText.h"
#include "clang/Sema/Sema.h"

namespace attrlint {

class DeferredBodies {
public:
  explicit DeferredBodies(clang::Sema &S) : S(S) {}

  /// Of the body that the parser stands at.
  const clang::Token &firstToken();
  /// Takes the tokens of the body that the parser stands at. Then either
  /// putBack() or defer() must follow. Empty if the body is of a rare form.
  ArrayRef<clang::Token> read();
  void putBack();
  /// The parser must skip the body. Visible are declarations that it names,
  /// which a later one must not stand in for. Unread is set if the lexer has
  /// jumped over the body, in place of read().
  void defer(clang::Decl &Owner, ArrayRef<clang::NamedDecl *> Visible = {},
             const SkippedText *Unread = nullptr);

  /// Clang has instantiated a template whose body it was told to skip.
  void noteSkipped(clang::FunctionDecl &Instance);

  /// From here on, bodies can be parsed.
  void endUnit();
  /// Parses or instantiates the body of Definition, if that is still to do.
  void parse(const clang::FunctionDecl &Definition);
  bool isWaiting(const clang::FunctionDecl &Definition) const {
    return Waiting.contains(&Definition);
  }

  ArrayRef<const clang::Decl *> parsedLate() const { return ParsedLate; }

private:
  struct Deferred {
    /// Null for an instantiation.
    clang::Decl *Owner = nullptr;
    /// One of these is set.
    ArrayRef<clang::Token> Tokens;
    const SkippedText *Unread = nullptr;
    ArrayRef<clang::NamedDecl *> Visible;
    clang::FPOptions FloatingPoint;
    clang::Sema::AlignPackInfo Packing;
  };

  /// For when the parser has skipped the body.
  void markLast();
  void enter(ArrayRef<clang::Token> Tokens);
  void parseTokens(clang::FunctionDecl &Function, const Deferred &Body);

  clang::Sema &S;
  llvm::BumpPtrAllocator Storage;
  /// What read() took, with the parser's own token first.
  std::vector<clang::Token> Taken;
  size_t OpeningBrace = 0;
  llvm::DenseMap<const clang::FunctionDecl *, Deferred> Waiting;
  std::vector<const clang::Decl *> ParsedLate;
  /// The last function that was deferred, until it is marked.
  clang::FunctionDecl *Unmarked = nullptr;
  bool HasEnded = false;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_ENGINE_DEFERREDBODIES_H

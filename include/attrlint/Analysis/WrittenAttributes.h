//===- WrittenAttributes.h - Attributes as the source has them ------------===//
//
// The AST has no node for an attribute that Clang rejects or does not know, and
// none for the tokens of an argument. This index watches the tokens that reach
// the parser, after macro expansion, whatever the warning flags.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_ANALYSIS_WRITTENATTRIBUTES_H
#define ATTRLINT_ANALYSIS_WRITTENATTRIBUTES_H

#include "attrlint/Core/LLVM.h"
#include "clang/Lex/Token.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"
#include <set>

namespace clang {
class Preprocessor;
class SourceManager;
} // namespace clang

namespace attrlint {

/// `__packed__` becomes `packed`.
StringRef withoutUnderscores(StringRef Name);

/// One item of `__attribute__((...))` or `[[...]]`. `alignas(...)` and
/// `__builtin_assume_aligned(...)` count too, since Clang drops them alike.
struct WrittenAttribute {
  /// Without scope and underscores.
  StringRef Name;
  clang::SourceLocation NameLoc;
  /// The scope, or else the name: where Clang says that the attribute is.
  clang::SourceLocation Begin;
  /// None is empty.
  ArrayRef<ArrayRef<clang::Token>> Arguments;
};

struct PackPragma {
  clang::SourceLocation Loc;
  bool Pushes = false, Pops = false;
  StringRef Label;
  std::optional<clang::Token> Value;
  /// The index of the pragma whose value holds after this one, if any does.
  std::optional<size_t> InForce;
};

class WrittenAttributes {
public:
  explicit WrittenAttributes(clang::Preprocessor &PP);
  WrittenAttributes(const WrittenAttributes &) = delete;

  /// In the order of the unit.
  ArrayRef<WrittenAttribute> all() const { return Attributes; }
  ArrayRef<PackPragma> packPragmas() const { return Pragmas; }

  /// The pragma that set the packing in force at Loc, or null.
  const PackPragma *packPragmaAt(clang::SourceLocation Loc) const;

  /// The attributes of the declaration that has a name at NameLoc. Only
  /// declarations with `format` or `format_arg` are known.
  ArrayRef<WrittenAttribute> ofDeclaration(clang::SourceLocation NameLoc) const;

  /// The indices of the attribute at Begin, and of its argument that holds the
  /// token at Inside, or else of its first.
  std::optional<std::pair<size_t, size_t>>
  findArgument(clang::SourceLocation Begin, clang::SourceLocation Inside) const;

private:
  void see(const clang::Token &Tok);
  void collect(const clang::Token &Tok);
  void addAttribute(ArrayRef<clang::Token> Tokens);
  void addPragma(PackPragma Pragma);
  void endDeclaration();

  const clang::SourceManager &SM;
  const clang::IdentifierInfo *AssumeAligned;
  llvm::BumpPtrAllocator Storage;
  std::vector<WrittenAttribute> Attributes;
  std::vector<PackPragma> Pragmas;
  /// The pragmas that pushed and are not yet popped.
  std::vector<size_t> Pushes;
  /// Ranges of Attributes.
  llvm::DenseMap<clang::SourceLocation, std::pair<size_t, size_t>> ByName;

  /// The tokens of the attribute specifier that is being read.
  SmallVector<clang::Token, 32> Specifier;
  unsigned SpecifierDepth = 0;

  /// The declaration that is being read.
  SmallVector<clang::SourceLocation, 16> Names;
  size_t FirstAttribute = 0;
  unsigned Depth = 0;
  bool HasFormat = false;
  bool FollowsBracket = false;
};

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_WRITTENATTRIBUTES_H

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

/// One whole `__attribute__((...))` or `[[...]]`, and where it stands.
struct AttributeSpecifier {
  struct Neighbour {
    clang::SourceLocation Loc;
    clang::tok::TokenKind Kind = clang::tok::unknown;
  };

  clang::SourceRange Range;
  /// The nearest tokens that are part of no specifier.
  Neighbour Before, After;
  /// If it follows `} names;`, the place of that brace.
  clang::SourceLocation EarlierBrace;
  unsigned ItemCount = 0;
  bool HasBrackets = false;
};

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
  /// Without underscores. Empty if there is none.
  StringRef Scope;
  /// Null for `alignas` and the builtin.
  const AttributeSpecifier *Specifier = nullptr;
};

struct PackPragma {
  clang::SourceLocation Loc;
  bool Pushes = false, Pops = false;
  StringRef Label;
  std::optional<clang::Token> Value;
  /// The index of the pragma whose value holds after this one, if any does.
  std::optional<size_t> InForce;
  /// Value in bytes. Zero stands for the default.
  unsigned Bytes = 0;
  /// It only shows the packing, or has a value that makes Clang ignore it.
  bool IsInert = false;
};

/// What a series of pack pragmas, known by their indices, leaves behind.
struct PackState {
  struct Push {
    size_t Index;
    StringRef Label;
    std::optional<size_t> Saved;
  };

  /// False if Pragma pops, and there is no push for it.
  bool apply(const PackPragma &Pragma, size_t Index);

  std::optional<size_t> InForce;
  std::vector<Push> Pushes;
};

class WrittenAttributes {
public:
  explicit WrittenAttributes(clang::Preprocessor &PP);
  WrittenAttributes(const WrittenAttributes &) = delete;

  /// In the order of the unit. Those in a header's body may be missing or last,
  /// unless a check calls them relevant wherever it sees them.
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

  /// Takes the next token. The constructor has PP call it.
  void see(const clang::Token &Tok);

private:
  void seeRare(const clang::Token &Tok);
  void collect(const clang::Token &Tok);
  void addSpecifier(ArrayRef<clang::Token> Tokens);
  void addAttribute(ArrayRef<clang::Token> Tokens, StringRef Scope = "",
                    const AttributeSpecifier *Within = nullptr);
  void addPragma(const clang::Token &Annotation);
  void endDeclaration();

  const clang::Preprocessor &PP;
  const clang::IdentifierInfo *AssumeAligned;
  llvm::BumpPtrAllocator Storage;
  std::vector<WrittenAttribute> Attributes;
  std::vector<PackPragma> Pragmas;
  PackState Packing;
  /// Ranges of Attributes.
  llvm::DenseMap<clang::SourceLocation, std::pair<size_t, size_t>> ByName;

  /// The tokens of the attribute specifier that is being read.
  SmallVector<clang::Token, 32> Specifier;
  unsigned SpecifierDepth = 0;
  /// Those that wait for the token after them.
  SmallVector<AttributeSpecifier *, 8> Unfollowed;
  AttributeSpecifier::Neighbour Last, BeforeBracket;
  /// The last `}` of this declaration, and that of the one before.
  clang::SourceLocation Brace, EarlierBrace;

  /// The declaration that is being read.
  SmallVector<clang::SourceLocation, 16> Names;
  size_t FirstAttribute = 0;
  unsigned Depth = 0;
  bool HasFormat = false;
};

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_WRITTENATTRIBUTES_H

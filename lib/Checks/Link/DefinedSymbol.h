//===- DefinedSymbol.h - One definition, as the linker sees it ------------===//

#ifndef ATTRLINT_LIB_CHECKS_LINK_DEFINEDSYMBOL_H
#define ATTRLINT_LIB_CHECKS_LINK_DEFINEDSYMBOL_H

#include "Shapes.h"

namespace attrlint {

struct DefinedSymbol {
  enum Strength : uint8_t {
    Local,
    /// A C inline definition, for which no code is emitted.
    InlineOnly,
    /// The compiler may emit it, and the linker merges the copies.
    Mergeable,
    Weak,
    Strong,
    /// An inline function that is emitted as a strong symbol.
    StrongInline,
  };
  bool isStrong() const { return Binding >= Strong; }

  std::string Symbol;
  /// With its scopes, for messages.
  std::string Name;
  /// Empty for a member, an operator, and what the run-time calls by itself.
  std::string Identifier;
  Location At;
  Strength Binding = Strong;
  SymbolShape Shape;
  /// The first declaration, if that is in a header.
  Location InHeader;
  /// The declaration in a header that alone makes it weak.
  Location WeakenedAt;
  /// Equal for weak definitions that do the same. Zero if that is unknown.
  uint64_t Content = 0;
  /// What gives a C++ function C linkage. Empty if no edit is safe.
  std::vector<Edit> CLinkage;

  auto operator<=>(const DefinedSymbol &) const = default;
};

DefinedSymbol::Strength bindingOf(const clang::DeclaratorDecl &Definition);
DefinedSymbol describeDefinition(const clang::DeclaratorDecl &Definition,
                                 Unit &U);

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_LINK_DEFINEDSYMBOL_H

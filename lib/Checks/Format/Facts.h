//===- Facts.h - What both format checks know -----------------------------===//
//
// Declarations records the attributes, Forwards where a function passes its
// strings, and Calls what would be wrong with a call, by asking Conversions.
// Wrappers links the forwards, to learn which functions take a format.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_CHECKS_FORMAT_FACTS_H
#define ATTRLINT_LIB_CHECKS_FORMAT_FACTS_H

#include "attrlint/Analysis/AttributeSite.h"
#include "attrlint/Analysis/Body.h"
#include "attrlint/Analysis/FormatFunctions.h"
#include "attrlint/Analysis/Program.h"

namespace attrlint {

class Inspection;

/// Registers what records the facts below.
void gatherFormatFacts(Inspection &I);

/// What a format attribute can say of a function.
struct Signature {
  enum Kind : uint8_t { Other, String, List };
  std::vector<Kind> Parameters;
  /// The attribute's number for the first parameter.
  unsigned Base = 1;
  /// Where the variadic arguments or the pack start, if there are any.
  std::optional<unsigned> FirstVariadic;
  bool HasPack = false;

  /// A va_list is not told from its adjusted type.
  static Kind kindOf(clang::QualType Type) {
    return Type->isPointerType() && Type->getPointeeType()->isCharType()
               ? String
               : Other;
  }
  bool takesArguments() const {
    return FirstVariadic || llvm::is_contained(Parameters, List);
  }
  /// The attribute's arguments: {"printf", "2", "3"}.
  std::vector<std::string> spell(const FormatUse &Use) const;

  auto operator<=>(const Signature &) const = default;
};

Signature signatureOf(const clang::FunctionDecl &Function);

/// A call that gets one of the function's string parameters unchanged.
struct Forward {
  Location At;
  unsigned Parameter = 0;
  unsigned Argument = 0;
  FunctionRef Callee;
  /// What the callee's name or declaration says.
  std::vector<FormatUse> Declared;

  enum Source : uint8_t {
    None,
    /// A va_list that the function was given.
    GivenList,
    /// A va_list of the function's own variadic arguments, all of them.
    OwnList,
    /// The function's own pack, from the argument at PackStart on.
    Pack,
  };
  Source Values = None;
  unsigned PackStart = 0;

  auto operator<=>(const Forward &) const = default;
};

/// A definition that may be a wrapper.
struct Forwarder {
  FunctionRef Function;
  Location Name;
  Signature Shape;
  std::vector<Forward> Forwards;
  std::vector<FormatUse> Declared;
  bool IsUserCode = true;

  auto operator<=>(const Forwarder &) const = default;
};

void recordForwards(const Body &Code);

/// The parameter that Format is, through casts, locals and `format_arg`
/// functions such as gettext, or null.
const clang::ParmVarDecl *formatParameterIn(const clang::Expr &Format,
                                            const Body &Code);

/// One `format` attribute, as written, even if the compiler rejects it.
struct WrittenFormat {
  FunctionRef Function;
  Location At;
  /// The function's name in this declaration.
  Location Name;
  Signature Shape;
  Archetype Kind = Archetype::Printf;
  int64_t Format = 0, First = 0;
  bool IsOnDefinition = false;
  /// For each of the three arguments, an edit that replaces it, if one can.
  std::array<std::optional<Edit>, 3> Slots;
  /// A macro works the third argument out from the second.
  bool FirstFollowsFormat = false;

  /// Unset unless Format names a string parameter.
  std::optional<unsigned> parameter() const;

  auto operator<=>(const WrittenFormat &) const = default;
};

/// Those on Declaration itself.
std::vector<WrittenFormat>
writtenFormats(const clang::FunctionDecl &Declaration, Unit &U);

/// The declaration that a unit's callers see.
struct SeenDeclaration {
  FunctionRef Function;
  AttributeSite Site;
  /// The archetype and parameter of each attribute that they see.
  std::vector<std::pair<Archetype, std::optional<unsigned>>> Attributes;

  auto operator<=>(const SeenDeclaration &) const = default;
};

void recordSeenDeclaration(const clang::FunctionDecl &Function, Unit &U);

/// What is wrong with a call, should an argument be a format of some kind.
struct CallProblem {
  /// The callee, or else a pointer, as PointerTarget names it.
  FunctionRef Callee;
  Location Pointer;
  /// What the declaration of a constant pointer's target says.
  std::vector<FormatUse> Declared;
  Archetype Kind = Archetype::Printf;
  unsigned Format = 0;
  Note Problem;
  /// If not, the call works, and yet a compiler would warn about it.
  bool IsDefect = false;

  auto operator<=>(const CallProblem &) const = default;
};

/// Something that a variable or member which points at a variadic function is
/// given.
struct PointerTarget {
  /// The variable's or member's declaration.
  Location Pointer;
  /// Null if it is unknown.
  FunctionRef Target;
  std::vector<FormatUse> Declared;
  /// Other units could store to the pointer too.
  bool IsShared = false;

  auto operator<=>(const PointerTarget &) const = default;
};

void recordCalls(const Body &Code);

struct Complaint {
  clang::SourceLocation Loc;
  std::string Message;
  bool IsDefect = false;
};

/// The first thing that is wrong with a printf or scanf format and its values.
/// Values is unset if they come in a va_list.
std::optional<Complaint>
checkFormat(Archetype Kind, const clang::StringLiteral &Format,
            std::optional<ArrayRef<const clang::Expr *>> Values, Unit &U);

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_FORMAT_FACTS_H

//===- Functions.h - The functions of one unit ----------------------------===//

#ifndef ATTRLINT_ANALYSIS_FUNCTIONS_H
#define ATTRLINT_ANALYSIS_FUNCTIONS_H

#include "attrlint/Analysis/Body.h"
#include "attrlint/Analysis/FunctionRef.h"

namespace clang {
class MangleContext;
} // namespace clang

namespace attrlint {

class Functions {
public:
  explicit Functions(Unit &U);
  ~Functions();

  FunctionRef refTo(const clang::FunctionDecl &Function);

  /// Whether Function belongs to the compiler or a system library. Those are
  /// known by their names and attributes, and get no summaries. A vendor's
  /// inline function in a system header is not one of them.
  bool isLibrary(const clang::FunctionDecl &Function);

private:
  std::string symbolOf(const clang::FunctionDecl &Function);

  Unit &U;
  std::unique_ptr<clang::MangleContext> Mangler;
  llvm::DenseMap<const clang::FunctionDecl *, FunctionRef> Refs;
  llvm::DenseMap<const clang::FunctionDecl *, bool> Libraries;
};

/// The declaration that the user wrote: for an instantiation, its pattern.
const clang::FunctionDecl &patternOf(const clang::FunctionDecl &Function);

/// Whether a call of Function may run an override.
bool isVirtual(const clang::FunctionDecl &Function);

/// Whether the compiler makes its body, and only once something uses it. That
/// may be a library's code which is not parsed.
inline bool isWrittenOnDemand(const clang::FunctionDecl &Function) {
  return Function.isImplicit() || Function.getCanonicalDecl()->isDefaulted();
}

/// Whether the start-up code or the toolchain keeps it with no reference.
bool isRoot(const clang::Decl &Declaration);

/// The name of a function with C linkage or in namespace std, without the
/// decoration of builtins and _FORTIFY_SOURCE. Empty for any other.
StringRef libraryName(const clang::FunctionDecl &Function);

/// Whether the callee has this name, with its scopes or without.
bool isNamed(const Call &Called, StringRef Name);

/// The body that Called certainly runs, if the unit has it. Else null.
const clang::FunctionDecl *definitionRunBy(const Call &Called);

/// The number of arguments, if Operand is not among them.
size_t indexOfArgument(const Call &Called, const clang::Expr &Operand);

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_FUNCTIONS_H

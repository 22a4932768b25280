//===- LibraryTemplates.h - Which of a library's instantiations matter ----===//
//
// A library's body can instantiate the user's templates, and those are checked.
// It can only do so if the user's code has a way into it.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_ENGINE_LIBRARYTEMPLATES_H
#define ATTRLINT_LIB_ENGINE_LIBRARYTEMPLATES_H

#include "attrlint/Analysis/Unit.h"

namespace attrlint {

class LibraryTemplates {
public:
  explicit LibraryTemplates(const Unit &U) : U(U) {}

  /// Takes each declaration at file scope.
  void see(const clang::Decl &Declaration);
  /// Whether the tokens of a library's body name what the user has declared.
  bool namesUserCode(ArrayRef<clang::Token> Tokens) const;
  bool mayRunUserCode(const clang::FunctionDecl &Instance);

private:
  bool extendsLibrary(const clang::Decl &Own);
  bool involvesUser(const clang::Decl &Declaration);
  bool involvesUser(ArrayRef<clang::TemplateArgument> Arguments);
  bool involvesUser(clang::QualType Type);

  const Unit &U;
  /// The user has a template that needs none of the user's types to be found.
  bool IsExtended = false;
  llvm::DenseSet<const clang::IdentifierInfo *> UsersNames;
  llvm::DenseMap<const clang::Decl *, bool> Known;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_ENGINE_LIBRARYTEMPLATES_H

//===- LibraryTemplates.h - Which library bodies lead back to the user ----===//
//
// A library's body can instantiate the user's templates, and those are checked.
// It can only do so if its arguments lead to one, by names that it spells.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_ENGINE_LIBRARYTEMPLATES_H
#define ATTRLINT_LIB_ENGINE_LIBRARYTEMPLATES_H

#include "attrlint/Analysis/Unit.h"

namespace attrlint {

class LibraryTemplates {
public:
  explicit LibraryTemplates(const Unit &U) : U(U) {}

  void see(const clang::Token &Tok) {
    if (Tok.is(clang::tok::identifier) &&
        U.directives().isReadingSystemHeader())
      LibrarysNames.insert(Tok.getIdentifierInfo());
  }
  /// Takes each declaration at file scope.
  void see(const clang::Decl &Declaration);

  /// Whether the tokens of a library's body name what the user has declared.
  bool namesUserCode(ArrayRef<clang::Token> Tokens) const;
  /// For the end of the unit.
  bool mayInstantiateUserCode(const clang::FunctionDecl &Instance);

private:
  bool extendsLibrary(const clang::Decl &Own) const;
  const clang::Decl *typeNeededFor(const clang::Decl &Extension) const;
  bool canBeNamed(const clang::Decl &Own) const;

  // Each tells whether a template of the user's can be reached from there.
  bool search(const clang::Decl &Start);
  bool leadsOn(const clang::Decl *Declaration);
  bool leadsOnFromLibrary(const clang::Decl &Theirs);
  bool leadsOnFromUser(const clang::Decl &Own);
  bool leadsOnByExtension(const clang::Decl &Type);
  bool leadsOn(const clang::CXXRecordDecl &Own);
  bool leadsOn(const clang::Expr *Default);
  bool leadsOn(ArrayRef<clang::TemplateArgument> Arguments);
  bool leadsOn(clang::QualType Type);

  const Unit &U;
  llvm::DenseSet<const clang::IdentifierInfo *> UsersNames, LibrarysNames;
  /// What the user has added to the library, by the type that it is found with.
  /// Under null is what needs none.
  llvm::DenseMap<const clang::Decl *, std::vector<const clang::Decl *>>
      Extensions;
  std::optional<bool> IsExtended;
  /// The user's functions, which an argument from their namespace finds.
  llvm::DenseMap<const clang::DeclContext *, std::vector<const clang::Decl *>>
      ByNamespace;
  llvm::DenseMap<const clang::Decl *, bool> Known;
  /// What the present search has added to Known.
  std::vector<const clang::Decl *> Visited;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_ENGINE_LIBRARYTEMPLATES_H

//===- FileScope.cpp - The declarations outside functions and classes -----===//

#include "attrlint/Analysis/FileScope.h"
#include "attrlint/Analysis/Unit.h"

using namespace clang;

namespace attrlint {

static bool isDefinition(const Decl &Member) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&Member))
    return Function->isThisDeclarationADefinition();
  if (const auto *Variable = dyn_cast<VarDecl>(&Member))
    return Variable->isThisDeclarationADefinition() != VarDecl::DeclarationOnly;
  return isa<FileScopeAsmDecl>(Member);
}

static void gather(const DeclContext &Scope, const SourceManager &SM,
                   FileScope &Found) {
  for (Decl *Member : Scope.decls()) {
    bool IsUsers = Member->getLocation().isValid() &&
                   !SM.isInSystemHeader(Member->getLocation());
    if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(Member)) {
      if (IsUsers || !cast<DeclContext>(Member)->isStdNamespace())
        gather(*cast<DeclContext>(Member), SM, Found);
      continue;
    }
    if (IsUsers)
      Found.OfUser.push_back(Member);
    if (isDefinition(*Member))
      Found.Definitions.push_back(Member);
  }
}

FileScope::FileScope(const ASTContext &Context) {
  gather(*Context.getTranslationUnitDecl(), Context.getSourceManager(), *this);
}

FileScope::FileScope(const Unit &U) : FileScope(U.context()) {}

} // namespace attrlint

//===- FileScope.cpp - The declarations outside classes and functions -----===//

#include "attrlint/Analysis/FileScope.h"
#include "attrlint/Analysis/Directives.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace attrlint {

static bool isDefinition(const Decl &Member) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&Member))
    return Function->isThisDeclarationADefinition();
  if (const auto *Variable = dyn_cast<VarDecl>(&Member))
    return Variable->isThisDeclarationADefinition() != VarDecl::DeclarationOnly;
  return isa<FileScopeAsmDecl>(Member);
}

void FileScope::add(Decl &Member) {
  bool IsUsers = Member.getLocation().isValid() &&
                 !Preprocessing.isInSystemHeader(Member.getLocation());
  if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(Member)) {
    if (const auto &Block = cast<DeclContext>(Member);
        IsUsers || !Block.isStdNamespace())
      for (Decl *Each : Block.decls())
        add(*Each);
    return;
  }
  if (IsUsers)
    OfUser.push_back(&Member);
  if (isDefinition(Member))
    Definitions.push_back(&Member);
}

void FileScope::addUntil(const Decl *End, const ASTContext &Context) {
  for (Decl *Next = Last ? Last->getNextDeclInContext()
                         : *Context.getTranslationUnitDecl()->decls_begin();
       Next && Next != End; Next = Next->getNextDeclInContext())
    add(*(Last = Next));
}

void FileScope::addThrough(Decl &Finished) {
  const ASTContext &Context = Finished.getASTContext();
  // Reading a precompiled header early could change the code that is generated.
  if (!Context.getExternalSource() &&
      Context.getTranslationUnitDecl()->containsDecl(&Finished))
    addUntil(Finished.getNextDeclInContext(), Context);
}

void FileScope::addRest(const ASTContext &Context) {
  addUntil(nullptr, Context);
}

} // namespace attrlint

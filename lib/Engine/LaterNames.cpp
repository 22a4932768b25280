//===- LaterNames.cpp - Whether a body that was parsed late saw too much --===//

#include "LaterNames.h"
#include "attrlint/Core/LLVM.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace attrlint {
namespace {

struct EarlierOnly final : ConstDynamicRecursiveASTVisitor {
  explicit EarlierOnly(const FunctionDecl &Function)
      : SM(Function.getASTContext().getSourceManager()) {
    // The bodies in a class are parsed at its end.
    const Decl *Outermost = &Function;
    while (Outermost->getLexicalDeclContext()->isRecord())
      Outermost = cast<Decl>(Outermost->getLexicalDeclContext());
    End = Outermost->getEndLoc();
  }

  bool isEarlier(const NamedDecl &Named) const {
    const Decl *First = Named.getCanonicalDecl();
    if (const auto *Function = dyn_cast<FunctionDecl>(First);
        Function && Function->getPrimaryTemplate())
      First = Function->getPrimaryTemplate()->getCanonicalDecl();
    return First->isImplicit() || First->getLocation().isInvalid() ||
           !First->getDeclContext()->getRedeclContext()->isFileContext() ||
           isa<ClassTemplateSpecializationDecl, VarTemplateSpecializationDecl>(
               First) ||
           !SM.isBeforeInTranslationUnit(End, First->getLocation());
  }

  bool VisitDeclRefExpr(const DeclRefExpr *Name) override {
    return isEarlier(*Name->getDecl());
  }
  bool VisitTagType(const TagType *Type) override {
    return isEarlier(*Type->getDecl());
  }
  bool VisitTypedefType(const TypedefType *Type) override {
    return isEarlier(*Type->getDecl());
  }
  /// A template picks among these later. The library expects to have its own
  /// overloads found, and those of an operator are found by their arguments.
  bool VisitUnresolvedLookupExpr(const UnresolvedLookupExpr *Set) override {
    return !Set->getName().isIdentifier() ||
           llvm::all_of(Set->decls(), [&](const NamedDecl *Each) {
             return SM.isInSystemHeader(Each->getLocation()) ||
                    isEarlier(*Each);
           });
  }

  const SourceManager &SM;
  SourceLocation End;
};

} // namespace

bool usesLaterName(const FunctionDecl &Function) {
  return !EarlierOnly(Function).TraverseDecl(&Function);
}

} // namespace attrlint

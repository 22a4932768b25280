//===- LibraryTemplates.cpp - Which of a library's instantiations matter --===//

#include "LibraryTemplates.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace attrlint {

void LibraryTemplates::see(const Decl &Declaration) {
  if (!U.isUserCode(Declaration.getLocation()))
    return;
  if (const auto *Named = dyn_cast<NamedDecl>(&Declaration);
      Named && Named->getIdentifier() && Named->isFirstDecl() &&
      Named->getDeclContext()->getRedeclContext()->isTranslationUnit())
    UsersNames.insert(Named->getIdentifier());
  if (isa<NamespaceDecl, LinkageSpecDecl>(Declaration))
    for (const Decl *Member : cast<DeclContext>(Declaration).decls())
      see(*Member);
  else if (U.context().getLangOpts().CPlusPlus)
    IsExtended = IsExtended || extendsLibrary(Declaration);
}

bool LibraryTemplates::extendsLibrary(const Decl &Own) {
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&Own))
    return !U.isUserCode(Class->getSpecializedTemplate()
                             ->getCanonicalDecl()
                             ->getLocation()) &&
           (Class->isTemplated() ||
            !involvesUser(Class->getTemplateArgs().asArray()));
  const DeclContext *Home = Own.getDeclContext()->getRedeclContext();
  const FunctionDecl *Function = Own.getAsFunction();
  return Own.isTemplated() &&
         (Home->isTranslationUnit()
              ? Function && Function->isOverloadedOperator()
              : !U.isUserCode(
                    cast<Decl>(Home)->getCanonicalDecl()->getLocation()));
}

bool LibraryTemplates::namesUserCode(ArrayRef<Token> Tokens) const {
  return !UsersNames.empty() && llvm::any_of(Tokens, [&](const Token &Tok) {
    return Tok.is(tok::identifier) &&
           UsersNames.contains(Tok.getIdentifierInfo());
  });
}

bool LibraryTemplates::mayRunUserCode(const FunctionDecl &Instance) {
  return IsExtended || involvesUser(Instance);
}

bool LibraryTemplates::involvesUser(const Decl &Declaration) {
  if (Declaration.isFileContextDecl())
    return false;
  if (auto [Found, IsNew] = Known.try_emplace(&Declaration); !IsNew)
    return Found->second;
  const TemplateArgumentList *Arguments = nullptr;
  if (const auto *Function = dyn_cast<FunctionDecl>(&Declaration))
    Arguments = Function->getTemplateSpecializationArgs();
  else if (const auto *Class =
               dyn_cast<ClassTemplateSpecializationDecl>(&Declaration))
    Arguments = &Class->getTemplateArgs();
  bool Result = U.isUserCode(Declaration.getLocation()) ||
                (Arguments && involvesUser(Arguments->asArray())) ||
                involvesUser(*cast<Decl>(Declaration.getDeclContext())) ||
                // A friend is defined in a class, but is no member.
                involvesUser(*cast<Decl>(Declaration.getLexicalDeclContext()));
  return Known[&Declaration] = Result;
}

bool LibraryTemplates::involvesUser(ArrayRef<TemplateArgument> Arguments) {
  return llvm::any_of(Arguments, [&](const TemplateArgument &Each) {
    switch (Each.getKind()) {
    case TemplateArgument::Type:
      return involvesUser(Each.getAsType());
    case TemplateArgument::Pack:
      return involvesUser(Each.pack_elements());
    case TemplateArgument::Integral:
      return involvesUser(Each.getIntegralType());
    case TemplateArgument::Template:
      if (const TemplateDecl *Template =
              Each.getAsTemplate().getAsTemplateDecl())
        return involvesUser(*Template);
      return true;
    default:
      return true;
    }
  });
}

bool LibraryTemplates::involvesUser(QualType Type) {
  Type = Type.getCanonicalType();
  if (const TagDecl *Tag = Type->getAsTagDecl())
    return involvesUser(*Tag);
  if (const auto *Function = Type->getAs<FunctionProtoType>())
    return involvesUser(Function->getReturnType()) ||
           llvm::any_of(Function->param_types(),
                        [&](QualType Each) { return involvesUser(Each); });
  if (const auto *Member = Type->getAs<MemberPointerType>();
      Member && involvesUser(*Member->getMostRecentCXXRecordDecl()))
    return true;
  if (const ArrayType *Array = Type->getAsArrayTypeUnsafe())
    return involvesUser(Array->getElementType());
  return !Type->getPointeeType().isNull() &&
         involvesUser(Type->getPointeeType());
}

} // namespace attrlint

//===- LibraryTemplates.cpp - Which library bodies lead back to the user --===//

#include "LibraryTemplates.h"
#include "attrlint/Analysis/Syntax.h"
#include "attrlint/Core/Text.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace attrlint {

/// Where a search by arguments finds Declaration, or what lies beside it.
static const DeclContext *namespaceOf(const Decl &Declaration) {
  const DeclContext *Home =
      Declaration.getDeclContext()->getEnclosingNamespaceContext();
  while (Home->isInlineNamespace())
    Home = Home->getParent()->getEnclosingNamespaceContext();
  return Home;
}

void LibraryTemplates::see(const Decl &Declaration) {
  if (!U.isUserCode(Declaration.getLocation()))
    return;
  if (const auto *Named = dyn_cast<NamedDecl>(&Declaration);
      Named && Named->getIdentifier() && Named->isFirstDecl() &&
      Named->getDeclContext()->getRedeclContext()->isTranslationUnit())
    UsersNames.insert(Named->getIdentifier());
  if (!U.context().getLangOpts().CPlusPlus)
    return;
  if (isa<NamespaceDecl, LinkageSpecDecl>(Declaration))
    for (const Decl *Member : cast<DeclContext>(Declaration).decls())
      see(*Member);
  else if (extendsLibrary(Declaration))
    Extensions[typeNeededFor(Declaration)].push_back(&Declaration);
  else if (isa<FunctionDecl, FunctionTemplateDecl, UsingDecl>(Declaration) &&
           !Declaration.getDeclContext()->isRecord())
    ByNamespace[namespaceOf(Declaration)].push_back(&Declaration);
}

bool LibraryTemplates::extendsLibrary(const Decl &Own) const {
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&Own))
    return !U.isUserCode(
        Class->getSpecializedTemplate()->getCanonicalDecl()->getLocation());
  const DeclContext *Home = Own.getDeclContext()->getRedeclContext();
  const FunctionDecl *Function = Own.getAsFunction();
  return Own.isTemplated() &&
         (Home->isTranslationUnit()
              ? Function && Function->isOverloadedOperator()
              : !U.isUserCode(
                    cast<Decl>(Home)->getCanonicalDecl()->getLocation()));
}

/// `hash<Point>` and `hash<Id<T>>` are only found with those types of the
/// user's.
const Decl *LibraryTemplates::typeNeededFor(const Decl &Extension) const {
  const auto *Special = dyn_cast<ClassTemplateSpecializationDecl>(&Extension);
  if (!Special)
    return nullptr;
  for (const TemplateArgument &Each : Special->getTemplateArgs().asArray()) {
    if (Each.getKind() != TemplateArgument::Type)
      continue;
    const Decl *Named = Each.getAsType()->getAsTagDecl();
    if (const auto *Pattern =
            dyn_cast<TemplateSpecializationType>(Each.getAsType()))
      Named = dyn_cast_or_null<ClassTemplateDecl>(
          Pattern->getTemplateName().getAsTemplateDecl());
    if (Named && U.isUserCode(Named->getCanonicalDecl()->getLocation()))
      return Named->getCanonicalDecl();
  }
  return nullptr;
}

bool LibraryTemplates::leadsOnByExtension(const Decl &Type) {
  return llvm::any_of(Extensions.lookup(Type.getCanonicalDecl()),
                      [&](const Decl *Each) { return leadsOn(Each); });
}

bool LibraryTemplates::namesUserCode(ArrayRef<Token> Tokens) const {
  return !UsersNames.empty() && llvm::any_of(Tokens, [&](const Token &Tok) {
    return Tok.is(tok::identifier) &&
           UsersNames.contains(Tok.getIdentifierInfo());
  });
}

bool LibraryTemplates::canBeNamed(const Decl &Own) const {
  const auto *Named = dyn_cast<NamedDecl>(&Own);
  const IdentifierInfo *Name = Named ? Named->getIdentifier() : nullptr;
  // A range-for and a structured binding use these without spelling them.
  return !Name || LibrarysNames.contains(Name) ||
         isOneOf(Name->getName(), {"begin", "end", "get"});
}

bool LibraryTemplates::mayInstantiateUserCode(const FunctionDecl &Instance) {
  if (!IsExtended)
    IsExtended = llvm::any_of(Extensions.lookup(nullptr),
                              [&](const Decl *Each) { return search(*Each); });
  return *IsExtended || search(Instance);
}

bool LibraryTemplates::search(const Decl &Start) {
  bool IsFound = leadsOn(&Start);
  // In a cycle, a "no" holds only if the whole search ends in one.
  for (const Decl *Each : std::exchange(Visited, {}))
    if (IsFound && !Known.at(Each))
      Known.erase(Each);
  return IsFound;
}

bool LibraryTemplates::leadsOn(const Decl *Declaration) {
  if (!Declaration)
    return false;
  if (auto [Found, IsNew] = Known.try_emplace(Declaration); !IsNew)
    return Found->second;
  Visited.push_back(Declaration);
  bool Result = false;
  if (Declaration->isFileContextDecl())
    Result = llvm::any_of(
        ByNamespace.lookup(cast<DeclContext>(Declaration)),
        [&](const Decl *Each) { return canBeNamed(*Each) && leadsOn(Each); });
  else if (U.isUserCode(Declaration->getLocation()))
    Result = leadsOnFromUser(*Declaration);
  else
    Result = leadsOnFromLibrary(*Declaration);
  return Known[Declaration] = Result;
}

bool LibraryTemplates::leadsOnFromLibrary(const Decl &Theirs) {
  const TemplateArgumentList *Arguments = nullptr;
  if (const auto *Function = dyn_cast<FunctionDecl>(&Theirs))
    Arguments = Function->getTemplateSpecializationArgs();
  else if (const auto *Class =
               dyn_cast<ClassTemplateSpecializationDecl>(&Theirs))
    Arguments = &Class->getTemplateArgs();
  // A friend is defined in a class, but is no member.
  return (Arguments && leadsOn(Arguments->asArray())) ||
         llvm::any_of(
             ArrayRef{Theirs.getDeclContext(), Theirs.getLexicalDeclContext()},
             [&](const DeclContext *Scope) {
               return !Scope->isFileContext() && leadsOn(cast<Decl>(Scope));
             });
}

static bool isTemplateOrInstance(const Decl &Own) {
  const auto *Function = dyn_cast<FunctionDecl>(&Own);
  const auto *Class = dyn_cast<CXXRecordDecl>(&Own);
  const auto *Variable = dyn_cast<VarDecl>(&Own);
  return Own.isTemplated() ||
         (Function && Function->isTemplateInstantiation()) ||
         (Variable &&
          isTemplateInstantiation(Variable->getTemplateSpecializationKind())) ||
         // One that nothing has needed yet is still "undeclared".
         (isa<ClassTemplateSpecializationDecl>(Own) &&
          Class->getTemplateSpecializationKind() != TSK_ExplicitSpecialization);
}

bool LibraryTemplates::leadsOnFromUser(const Decl &Own) {
  for (const Decl *Each = &Own; !Each->isFileContextDecl();
       Each = cast<Decl>(Each->getDeclContext()))
    if (isTemplateOrInstance(*Each))
      return true;
  if (const auto *Tag = dyn_cast<TagDecl>(&Own)) {
    const auto *Class = dyn_cast_or_null<CXXRecordDecl>(Tag->getDefinition());
    const auto *Special = dyn_cast<ClassTemplateSpecializationDecl>(Tag);
    return (Class && leadsOn(*Class)) || leadsOnByExtension(*Tag) ||
           (Special &&
            (leadsOn(Special->getTemplateArgs().asArray()) ||
             leadsOnByExtension(*Special->getSpecializedTemplate()))) ||
           leadsOn(dyn_cast<RecordDecl>(Tag->getDeclContext())) ||
           leadsOn(cast<Decl>(namespaceOf(Own)));
  }
  if (const auto *Friend = dyn_cast<FriendDecl>(&Own))
    return Friend->getFriendDecl() &&
           Friend->getFriendDecl()->getAsFunction() &&
           canBeNamed(*Friend->getFriendDecl()) &&
           leadsOn(Friend->getFriendDecl());
  if (const auto *Using = dyn_cast<UsingDecl>(&Own))
    return llvm::any_of(Using->shadows(), [&](const UsingShadowDecl *Each) {
      return leadsOn(Each->getTargetDecl());
    });
  if (const auto *Alias = dyn_cast<TypedefNameDecl>(&Own))
    return leadsOn(Alias->getUnderlyingType());
  if (const auto *Function = dyn_cast<FunctionDecl>(&Own);
      Function &&
      llvm::any_of(Function->parameters(), [&](const ParmVarDecl *Each) {
        return leadsOn(Each->getInit());
      }))
    return true;
  const auto *Value = dyn_cast<ValueDecl>(&Own);
  return Value && leadsOn(Value->getType());
}

bool LibraryTemplates::leadsOn(const CXXRecordDecl &Own) {
  // What the compiler writes uses the bases and fields without their names.
  return llvm::any_of(Own.bases(),
                      [&](const CXXBaseSpecifier &Base) {
                        return leadsOn(Base.getType());
                      }) ||
         llvm::any_of(Own.fields(),
                      [&](const FieldDecl *Field) {
                        return leadsOn(Field->getInClassInitializer()) ||
                               ((Own.isAggregate() ||
                                 Field->getType()->getPointeeType().isNull()) &&
                                leadsOn(Field->getType()));
                      }) ||
         llvm::any_of(Own.decls(), [&](const Decl *Member) {
           return canBeNamed(*Member) && leadsOn(Member);
         });
}

/// A default value is instantiated where it is used.
bool LibraryTemplates::leadsOn(const Expr *Default) {
  return Default && containsNode(*Default, [&](const Stmt *Node) {
           const auto *Value = dyn_cast<Expr>(Node);
           const auto *Member = dyn_cast<MemberExpr>(Node);
           const auto *Construct = dyn_cast<CXXConstructExpr>(Node);
           return (Value && leadsOn(Value->getType())) ||
                  leadsOn(asName(Node)) ||
                  (Member && leadsOn(Member->getMemberDecl())) ||
                  (Construct && leadsOn(Construct->getConstructor()));
         });
}

bool LibraryTemplates::leadsOn(ArrayRef<TemplateArgument> Arguments) {
  return llvm::any_of(Arguments, [&](const TemplateArgument &Each) {
    switch (Each.getKind()) {
    case TemplateArgument::Type:
      return leadsOn(Each.getAsType());
    case TemplateArgument::Pack:
      return leadsOn(Each.pack_elements());
    case TemplateArgument::Integral:
      return leadsOn(Each.getIntegralType());
    case TemplateArgument::Template:
      if (const TemplateDecl *Template =
              Each.getAsTemplate().getAsTemplateDecl())
        return leadsOn(Template);
      return true;
    default:
      return true;
    }
  });
}

bool LibraryTemplates::leadsOn(QualType Type) {
  if (Type.isNull())
    return false;
  Type = Type.getCanonicalType();
  if (const TagDecl *Tag = Type->getAsTagDecl())
    return leadsOn(Tag);
  if (const auto *Function = Type->getAs<FunctionProtoType>())
    return leadsOn(Function->getReturnType()) ||
           llvm::any_of(Function->param_types(),
                        [&](QualType Each) { return leadsOn(Each); });
  if (const auto *Member = Type->getAs<MemberPointerType>();
      Member && leadsOn(Member->getMostRecentCXXRecordDecl()))
    return true;
  if (const ArrayType *Array = Type->getAsArrayTypeUnsafe())
    return leadsOn(Array->getElementType());
  return leadsOn(Type->getPointeeType());
}

} // namespace attrlint

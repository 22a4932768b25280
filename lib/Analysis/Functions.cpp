//===- Functions.cpp - The functions of one unit --------------------------===//

#include "attrlint/Analysis/Functions.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Mangle.h"

using namespace clang;

namespace attrlint {

Functions::Functions(Unit &U)
    : U(U), Mangler(U.context().createMangleContext()) {}

Functions::~Functions() = default;

const FunctionDecl &patternOf(const FunctionDecl &Function) {
  const FunctionDecl *Pattern = Function.isTemplateInstantiation()
                                    ? Function.getTemplateInstantiationPattern()
                                    : nullptr;
  return *(Pattern ? Pattern : &Function);
}

bool isVirtual(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return Method && Method->isVirtual();
}

bool isRoot(const Decl &Declaration) {
  return llvm::any_of(Declaration.attrs(),
                      llvm::IsaPred<UsedAttr, ConstructorAttr, DestructorAttr>);
}

StringRef libraryName(const FunctionDecl &Function) {
  if (!Function.getIdentifier() ||
      !(Function.getDeclContext()->getRedeclContext()->isTranslationUnit() ||
        Function.isExternC() || Function.isInStdNamespace()))
    return "";
  StringRef Name = Function.getName();
  Name.consume_front("__builtin_");
  if (Name.ends_with("_chk"))
    return Name.drop_back(4).ltrim('_');
  return Name;
}

bool isNamed(const Call &Called, StringRef Name) {
  return Called.Callee && (Name == Called.name() ||
                           Name == Called.Callee->getQualifiedNameAsString());
}

const FunctionDecl *definitionRunBy(const Call &Called) {
  const FunctionDecl *Defined = nullptr;
  return Called.Callee && Called.Callee->hasBody(Defined) &&
                 !isVirtual(*Defined) && !Defined->isWeak()
             ? Defined
             : nullptr;
}

size_t indexOfArgument(const Call &Called, const Expr &Operand) {
  return llvm::find_if(Called.Arguments,
                       [&](const Expr *Each) {
                         return Each->IgnoreParens() == Operand.IgnoreParens();
                       }) -
         Called.Arguments.begin();
}

std::string Functions::symbolOf(const FunctionDecl &Function) {
  if (Function.isDependentContext() || isa<CXXDeductionGuideDecl>(Function)) {
    Location At = U.locate(Function.getFirstDecl()->getLocation());
    return format("{0} {1}:{2}", Function.getNameAsString(),
                  At ? At.File->Digest : 0, At.Offset);
  }
  if (!Mangler->shouldMangleDeclName(&Function))
    return Function.getNameAsString();
  std::string Symbol;
  llvm::raw_string_ostream OS(Symbol);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    Mangler->mangleName(GlobalDecl(Constructor, Ctor_Complete), OS);
  else if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&Function))
    Mangler->mangleName(GlobalDecl(Destructor, Dtor_Complete), OS);
  else
    Mangler->mangleName(&Function, OS);
  return Symbol;
}

FunctionRef Functions::refTo(const FunctionDecl &Function) {
  FunctionRef &Known = Refs[Function.getCanonicalDecl()];
  if (Known)
    return Known;
  const FunctionDecl &Latest = *Function.getMostRecentDecl();
  FunctionInfo Info{.Symbol = symbolOf(Latest),
                    .Name = Latest.getNameAsString(),
                    .IsExternal = Latest.isExternallyVisible(),
                    .IsWeak = Latest.isWeak()};
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Latest))
    Info.Name = Method->getParent()->isLambda()
                    ? "lambda"
                    : Method->getParent()->getNameAsString() + "::" + Info.Name;
  if (const FunctionDecl *Defined = nullptr; Latest.hasBody(Defined))
    Info.DefinedIn = U.fileOf(Defined->getLocation());
  if (SourceLocation First = Latest.getFirstDecl()->getLocation();
      Info.IsExternal && First.isValid() && !U.isInMainFile(First))
    Info.Header = U.fileOf(First);
  return Known = FunctionRef(std::move(Info));
}

static bool isInStd(const Decl &Declaration) {
  for (const DeclContext *Scope = Declaration.getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (Scope->isStdNamespace())
      return true;
  return false;
}

bool Functions::isLibrary(const FunctionDecl &Function) {
  auto [Known, IsNew] = Libraries.try_emplace(Function.getCanonicalDecl());
  if (!IsNew)
    return Known->second;
  const FunctionDecl *Defined = nullptr;
  if (!Function.hasBody(Defined))
    return Known->second =
               (Function.getBuiltinID() != 0 && Function.isImplicit()) ||
               !U.isUserCode(Function.getFirstDecl()->getLocation()) ||
               !U.isUserCode(Function.getMostRecentDecl()->getLocation());
  return Known->second =
             !U.isUserCode(Defined->getLocation()) &&
             (Defined->isExternC() || Defined->isImplicit() ||
              isInStd(*Defined) || Defined->isTemplateInstantiation());
}

} // namespace attrlint

//===- DefinedSymbol.cpp - One definition, as the linker sees it ----------===//

#include "DefinedSymbol.h"
#include "ObjectFile.h"
#include "attrlint/Analysis/Edits.h"

using namespace clang;

namespace attrlint {

DefinedSymbol::Strength bindingOf(const DeclaratorDecl &Definition) {
  if (!Definition.isExternallyVisible())
    return DefinedSymbol::Local;
  if (cast<ValueDecl>(Definition.getMostRecentDecl())->isWeak())
    return DefinedSymbol::Weak;
  const auto *Function = dyn_cast<FunctionDecl>(&Definition);
  if (!Function || !Function->isInlined() || Function->hasDefiningAttr())
    return DefinedSymbol::Strong;
  bool IsGnu = Function->hasAttr<GNUInlineAttr>();
  const LangOptions &Language = Function->getLangOpts();
  if (Language.CPlusPlus)
    return DefinedSymbol::Mergeable;
  if (Function->isInlineDefinitionExternallyVisible())
    return DefinedSymbol::StrongInline;
  // GNU's `extern inline` is for functions that a library defines.
  return IsGnu || Language.GNUInline ? DefinedSymbol::Mergeable
                                     : DefinedSymbol::InlineOnly;
}

static uint64_t contentOf(const DeclaratorDecl &Definition, Unit &U) {
  const DeclaratorDecl *Target = U.get<UnitSymbols>().targetOf(Definition);
  const DeclaratorDecl &Owner = Target ? *Target : Definition;
  const auto *Variable = dyn_cast<VarDecl>(&Owner);
  if (const auto *Function = dyn_cast<FunctionDecl>(&Owner))
    U.needBody(*Function);
  const Stmt *Content = Variable ? Variable->getInit() : Owner.getBody();
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  if (const auto *Block = dyn_cast_or_null<CompoundStmt>(Content)) {
    // `(void)parameter;` and a last `return;` do nothing.
    for (const Stmt *Statement : Block->body()) {
      const auto *Value = dyn_cast<Expr>(Statement);
      const auto *Return = dyn_cast<ReturnStmt>(Statement);
      if (Return && !Return->getRetValue())
        break;
      if (Value ? Value->HasSideEffects(U.context())
                : !isa<NullStmt>(Statement))
        Statement->printPretty(OS, nullptr, U.context().getPrintingPolicy());
    }
  } else if (Content) {
    Content->printPretty(OS, nullptr, U.context().getPrintingPolicy());
  }
  return digestOf(Variable && !Content ? "0" : Text);
}

static std::vector<Edit> giveCLinkage(const FunctionDecl &Function, Unit &U) {
  std::vector<Edit> Edits;
  for (const FunctionDecl *Each : Function.redecls()) {
    SourceLocation Start = Each->getInnerLocStart();
    std::optional<Edit> Change;
    if (Each->getStorageClass() == SC_None)
      Change = insertBefore(U, Start, "extern \"C\" ");
    else if (textOf(U, Start) == "extern")
      Change = insertAfter(U, Start, " \"C\"");
    // No `[[...]]` may precede a linkage specification.
    if (!Change || Each->isOutOfLine() || Each->isLocalExternDecl() ||
        !isSoleDeclarator(U, *Each) ||
        llvm::any_of(Each->attrs(),
                     std::mem_fn(&Attr::isStandardAttributeSyntax)))
      return {};
    Edits.push_back(*Change);
  }
  llvm::sort(Edits);
  return Edits;
}

DefinedSymbol describeDefinition(const DeclaratorDecl &Definition, Unit &U) {
  auto &Symbols = U.get<UnitSymbols>();
  DefinedSymbol Result{.Symbol = Symbols.symbolOf(Definition),
                       .Name = Definition.getQualifiedNameAsString(),
                       .Binding = bindingOf(Definition),
                       .Shape = shapeOf(Definition, U)};
  const auto *Function = dyn_cast<FunctionDecl>(&Definition);
  if (!U.isUserCode(Definition.getLocation()) ||
      (Result.Binding == DefinedSymbol::InlineOnly &&
       Symbols.mayBeInLibrary(*Function)))
    return Result;
  Result.At = U.locate(Definition.getLocation());
  if (Definition.getIdentifier() && !Definition.isCXXClassMember() &&
      !Definition.hasAttr<ConstructorAttr>() &&
      !Definition.hasAttr<DestructorAttr>() &&
      !(Function && Function->isMain()))
    Result.Identifier = Definition.getName();
  if (Definition.isInAnonymousNamespace())
    Result.Name = Definition.getNameAsString();

  auto IsOwnWeak = [](const Decl *Each) {
    return Each->hasAttr<WeakAttr>() &&
           !Each->getAttr<WeakAttr>()->isInherited();
  };
  for (const Decl *Each : Definition.redecls()) {
    if (Each->isImplicit() || U.isInMainFile(Each->getLocation()))
      continue;
    Result.InHeader = U.locate(Each->getLocation());
    if (IsOwnWeak(Each) && !IsOwnWeak(&Definition) &&
        U.isUserCode(Each->getLocation()))
      Result.WeakenedAt = Result.InHeader;
  }
  if (Result.Binding == DefinedSymbol::Weak)
    Result.Content = contentOf(Definition, U);
  else if (Function && !Result.Identifier.empty() && !Result.InHeader &&
           Result.isStrong() && !Function->isExternC())
    Result.CLinkage = giveCLinkage(*Function, U);
  return Result;
}

} // namespace attrlint

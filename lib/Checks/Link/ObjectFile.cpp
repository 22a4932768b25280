//===- ObjectFile.cpp - What a unit gives to the linker, and asks of it ---===//

#include "ObjectFile.h"
#include "attrlint/Analysis/Assembly.h"
#include "attrlint/Analysis/Syntax.h"
#include "attrlint/Analysis/Words.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;

namespace attrlint {

const CallExpr *callThrough(const Expr &Name, const Body &Code) {
  const Stmt *Child = &Name, *Parent = Code.parent(Name);
  auto IsTransparent = [](const Stmt *Node) {
    return isa<ParenExpr, CastExpr>(Node) || operandOf(Node, UO_Deref) ||
           operandOf(Node, UO_AddrOf);
  };
  for (; Parent && IsTransparent(Parent); Parent = Code.parent(*Child))
    Child = Parent;
  const auto *Call = dyn_cast_or_null<CallExpr>(Parent);
  return Call && Call->getCallee() == Child ? Call : nullptr;
}

UnitSymbols::UnitSymbols(Unit &U) : U(U), Mangler(U.context()) {
  const llvm::Triple &Target = U.context().getTargetInfo().getTriple();
  Object.Source =
      U.fileOf(U.sources().getLocForStartOfFile(U.sources().getMainFileID()));
  Object.Target =
      format("{0}-{1}", llvm::Triple::getArchTypePrefix(Target.getArch()),
             llvm::Triple::getOSTypeName(Target.getOS()));
  findDefinitions();
  for (const DeclaratorDecl *Definition : Definitions)
    BySymbol[symbolOf(*Definition)] = Definition;
}

static bool isLinkableDefinition(const DeclaratorDecl &Declaration) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&Declaration))
    return Function->isThisDeclarationADefinition() && !Function->isDeleted() &&
           (!Function->isInlined() ||
            (Function->getStorageClass() != SC_Static &&
             Function->isExternC()));
  const auto *Variable = dyn_cast<VarDecl>(&Declaration);
  if (!Variable || Variable->isInline() || !Variable->getIdentifier() ||
      Variable->getStorageClass() == SC_Register)
    return false;
  VarDecl::DefinitionKind Kind = Variable->isThisDeclarationADefinition();
  return Kind == VarDecl::Definition ||
         (Kind == VarDecl::TentativeDefinition &&
          Variable->getActingDefinition() == Variable);
}

void UnitSymbols::findDefinitions() {
  for (const Decl *Member : U.fileScope().Definitions) {
    if (const auto *Assembly = dyn_cast<FileScopeAsmDecl>(Member))
      seeAssembly(Assembly->getAsmString(), Assembly->getAsmLoc());
    else if (const auto *Named = dyn_cast<DeclaratorDecl>(Member);
             Named && isLinkableDefinition(*Named) && !Named->isTemplated() &&
             !Named->isInvalidDecl() && !Named->hasAttr<WeakRefAttr>())
      Definitions.push_back(Named);
  }
}

const std::string &UnitSymbols::symbolOf(const ValueDecl &Declaration) {
  const Decl *Latest = Declaration.getMostRecentDecl();
  auto [Known, IsNew] = Symbols.try_emplace(Latest);
  if (IsNew)
    Known->second =
        Latest->hasAttr<WeakRefAttr>() && Latest->hasAttr<AliasAttr>()
            ? Latest->getAttr<AliasAttr>()->getAliasee().str()
            : Mangler.getName(Latest);
  return Known->second;
}

const DeclaratorDecl *UnitSymbols::targetOf(const Decl &Alias) {
  StringRef Name;
  if (const auto *Attribute = Alias.getAttr<AliasAttr>())
    Name = Attribute->getAliasee();
  else if (const auto *Indirect = Alias.getAttr<IFuncAttr>())
    Name = Indirect->getResolver();
  else
    return nullptr;
  if (const DeclaratorDecl *Target = BySymbol.lookup(Name))
    return Target;
  // It may be inline, or static in C++ and so have another symbol.
  auto Found = U.context().getTranslationUnitDecl()->lookup(
      &U.context().Idents.get(Name));
  const auto *Function =
      Found.isSingleResult() ? dyn_cast<FunctionDecl>(Found.front()) : nullptr;
  return Function ? Function->getDefinition() : nullptr;
}

bool UnitSymbols::mayBeInLibrary(const FunctionDecl &Function) const {
  return !Function.getIdentifier() || Function.getName().starts_with("_") ||
         Function.getBuiltinID() != 0 ||
         llvm::any_of(Function.redecls(),
                      [&](const FunctionDecl *Each) {
                        return Each->isImplicit() ||
                               !U.isUserCode(Each->getLocation());
                      }) ||
         // A freestanding build has no builtins, and may still link the C
         // library.
         (Function.getLangOpts().NoBuiltin &&
          Builtin::Context::isBuiltinFunc(Function.getName()));
}

void UnitSymbols::seeAssembly(StringRef Text, SourceLocation Loc) {
  addMentions(Text, AssemblyWords);
  if (!Text.contains(".glob") && !Text.contains(".weak") &&
      !Text.contains(".comm") && !Text.contains(".include"))
    return;
  AssemblyText Lines = splitAssembly(Text, {});
  for (AssemblyLine &Line : Lines)
    Line.At = U.locate(Loc);
  AssemblyCode Code = readAssembly(Lines);
  // Another statement may hold the label for a `.globl` in this one.
  for (const std::string &Name : Code.Declarations)
    Object.Definitions.push_back(
        {.Symbol = Name, .Binding = DefinedSymbol::Mergeable});
  Code.File = U.fileOf(Loc);
  U.record(std::move(Code));
}

void UnitSymbols::refer(const ValueDecl *Used, const Decl *From) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(Used);
  if ((Variable ? Variable->hasGlobalStorage()
                : isa_and_nonnull<FunctionDecl>(Used)) &&
      !declaresSameEntity(Used, From))
    Referenced.insert(Used->getCanonicalDecl());
}

/// The variable that holds what Place names, unless a pointer leads there.
static const VarDecl *variableOf(const Expr &Place) {
  const Expr *Core = Place.IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(Core))
    return Member->isArrow() ? nullptr : variableOf(*Member->getBase());
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Core)) {
    const Expr *Base = Element->getBase()->IgnoreParenImpCasts();
    return Base->getType()->isArrayType() ? variableOf(*Base) : nullptr;
  }
  return asName<VarDecl>(Core);
}

/// Such a call leaves no reference in the object.
static bool isAlwaysInlined(const DeclRefExpr &Name, const Body &Code) {
  const auto *Function = dyn_cast<FunctionDecl>(Name.getDecl());
  return Function && Function->getStorageClass() != SC_Static &&
         Function->getMostRecentDecl()->hasAttr<AlwaysInlineAttr>() &&
         Function->isDefined(Function) && Function->isInlined() &&
         callThrough(Name, Code);
}

void UnitSymbols::see(const Stmt &Node, const Body &Code) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Node)) {
    if (!isAlwaysInlined(*Name, Code))
      refer(Name->getDecl(), Code.owner());
  } else if (const auto *Member = dyn_cast<MemberExpr>(&Node)) {
    refer(Member->getMemberDecl(), Code.owner());
  } else if (const auto *Assembly = dyn_cast<GCCAsmStmt>(&Node)) {
    seeAssembly(Assembly->getAsmString(), Assembly->getAsmLoc());
  } else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&Node)) {
    for (SmallVector<const Stmt *> Parts{Default->getExpr()}; !Parts.empty();) {
      const Stmt *Part = Parts.pop_back_val();
      see(*Part, Code);
      forEachEvaluatedChild(*Part, U.context(),
                            [&](const Stmt *Child) { Parts.push_back(Child); });
    }
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(&Node)) {
    for (const Decl *Local : Declarations->decls())
      if (const auto *Cleanup = Local->getAttr<CleanupAttr>())
        refer(Cleanup->getFunctionDecl(), Code.owner());
  } else if (const Expr *Place = assignedBy(Node)) {
    if (const VarDecl *Variable = variableOf(*Place);
        Variable && Variable->hasGlobalStorage())
      Written.insert(Variable->getCanonicalDecl());
  }
}

void UnitSymbols::see(const Body &Code) {
  for (const Stmt *Node : Code.nodes())
    see(*Node, Code);
  for (const Call &Each : Code.calls()) {
    if (isa<CXXConstructExpr>(Each.Node))
      refer(Each.Callee, Code.owner());
    else if (Each.Callee && !isa<CXXMethodDecl>(Each.Callee))
      Called.insert(Each.Callee->getCanonicalDecl());
  }
}

/// A skipped branch, or a macro that drops its argument, may name it.
bool UnitSymbols::isNamedInUnseenCode(const DeclaratorDecl &Definition) {
  if (Definition.isReferenced() || !Definition.getIdentifier() ||
      !Definition.isDefinedOutsideFunctionOrMethod())
    return false;
  if (!WordCounts) {
    WordCounts.emplace();
    for (const Token &Tok : rawTokensOf(U.sources().getMainFileID(), U))
      if (Tok.is(tok::raw_identifier))
        ++(*WordCounts)[Tok.getRawIdentifier()];
  }
  return WordCounts->lookup(Definition.getName()) >
         llvm::range_size(Definition.redecls());
}

bool UnitSymbols::isReferenced(const DeclaratorDecl &Definition) {
  if (Referenced.contains(Definition.getCanonicalDecl()))
    return true;
  // After an error, some bodies are not seen.
  if (!U.errors().all().empty())
    return true;
  return AssemblyWords.contains(symbolOf(Definition)) ||
         (!Definition.isExternallyVisible() && isNamedInUnseenCode(Definition));
}

/// Each unit that uses these emits its own copy.
static bool isEmittedWhereUsed(const ValueDecl &Used) {
  const auto *Function = dyn_cast<FunctionDecl>(Used.getMostRecentDecl());
  if (!Function)
    return cast<VarDecl>(Used).isStaticLocal();
  return Function->isTemplateInstantiation() ||
         (Function->isInlined() && !Function->isExternC());
}

void UnitSymbols::finish() {
  for (const DeclaratorDecl *Definition : Definitions)
    refer(targetOf(*Definition), Definition);
  for (const Decl *Each : Referenced) {
    const auto &Used = cast<ValueDecl>(*Each->getMostRecentDecl());
    if ((!Used.isExternallyVisible() && !Used.hasAttr<WeakRefAttr>()) ||
        Used.isInvalidDecl() || isEmittedWhereUsed(Used))
      continue;
    const std::string &Symbol = symbolOf(Used);
    (Used.isWeak() ? Object.WeakReferences : Object.References).insert(Symbol);
    if (Written.contains(Each))
      Object.Writes.insert(Symbol);
    if (Called.contains(Each) && !Used.isWeak() &&
        !mayBeInLibrary(cast<FunctionDecl>(Used)) &&
        !cast<FunctionDecl>(Used).isDefined())
      Object.Needs.insert(Symbol);
  }
  for (const DeclaratorDecl *Definition : Definitions) {
    const auto *Function = dyn_cast<FunctionDecl>(Definition);
    Object.HasMain |=
        Function && Function->getIdentifier() &&
        Function->getName() == "main" &&
        Function->getDeclContext()->getRedeclContext()->isTranslationUnit() &&
        bindingOf(*Function) == DefinedSymbol::Strong;
    if (Definition->isExternallyVisible() ||
        (U.isInMainFile(Definition->getLocation()) &&
         !isReferenced(*Definition)))
      Object.Definitions.push_back(describeDefinition(*Definition, U));
  }
  U.record(AssemblyCode{.IsUnderstood = true, .Mentions = AssemblyWords});
  U.record(Object);
}

void gatherSymbols(Inspection &I) {
  I.onEmittedBody(
      [](const Body &Code) { Code.unit().get<UnitSymbols>().see(Code); });
  I.onEnd([](Unit &U) { U.get<UnitSymbols>().finish(); });
}

} // namespace attrlint

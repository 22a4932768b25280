//===- Mentions.cpp - What each unit says of its functions ----------------===//

#include "Mentions.h"
#include "Exits/ExitGraph.h"
#include "Inspection.h"
#include "attrlint/Analysis/Syntax.h"
#include "clang/AST/ASTLambda.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace attrlint {

namespace {

/// The functions that this unit has recorded, by kind of record.
struct Recorded {
  explicit Recorded(Unit &) {}
  bool isNew(const FunctionDecl &Function, Mention::Category Kind) {
    return Done.insert({Function.getCanonicalDecl(), Kind}).second;
  }
  llvm::DenseSet<std::pair<const Decl *, unsigned>> Done;
  /// The last declaration of each list that callers see.
  llvm::DenseSet<const Decl *> Views;
  llvm::DenseSet<FileID> Files;
};

AST_MATCHER(FunctionDecl, promisesNotToReturn) {
  return Node.doesThisDeclarationHaveABody() && Node.isNoReturn();
}

/// One matcher for all that recordNotable wants: most declarations are plain
/// prototypes, and each matcher costs time on every one.
AST_MATCHER(FunctionDecl, isNotable) {
  // A declaration inside a function matters only if that function is used.
  return Node.doesThisDeclarationHaveABody() || Node.getPreviousDecl() ||
         (Node.isNoReturn() && !Node.isLocalExternDecl()) ||
         Node.hasAttr<AliasAttr>() ||
         Node.getTemplateSpecializationKind() == TSK_ExplicitSpecialization;
}

} // namespace

static bool suitsAttribute(const FunctionDecl &Function) {
  const FunctionDecl &Latest = *Function.getMostRecentDecl();
  return Latest.getReturnType()->isVoidType() && !Latest.isMain() &&
         !isVirtual(Latest) && !Latest.isWeak() &&
         !isLambdaCallOperator(&Latest) && !isa<CXXConstructorDecl>(Latest) &&
         !Latest.isImplicit() &&
         llvm::none_of(Latest.attrs(), [](const Attr *A) {
           return isa<ConstructorAttr, DestructorAttr>(A) ||
                  (!A->isImplicit() &&
                   (StringRef(A->getSpelling()).contains("interrupt") ||
                    isa<AVRSignalAttr>(A)));
         });
}

static void mention(const FunctionDecl &Function, Mention::Category Kind,
                    Unit &U, SourceLocation Loc = {}) {
  U.record(Mention{U.get<Functions>().refTo(Function), Kind, U.locate(Loc)});
}

/// Whether Function is a member of a class template that is specialised.
static bool isInSpecializedClass(const FunctionDecl &Function) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Function.getDeclContext());
  const ClassTemplateDecl *Template =
      Class ? Class->getDescribedClassTemplate() : nullptr;
  if (!Template)
    return false;
  SmallVector<ClassTemplatePartialSpecializationDecl *> Partial;
  Template->getPartialSpecializations(Partial);
  return !Partial.empty() ||
         llvm::any_of(Template->specializations(), [](const auto *Each) {
           return Each->isExplicitSpecialization();
         });
}

static void recordPromise(const FunctionDecl &Function, Unit &U) {
  const FunctionDecl *First = Function.getMostRecentDecl();
  if (!First->isNoReturn() ||
      !U.get<Recorded>().isNew(Function, Mention::Promises))
    return;
  while (First->getPreviousDecl() && First->getPreviousDecl()->isNoReturn())
    First = First->getPreviousDecl();
  mention(Function, Mention::Promises, U, First->getLocation());
}

/// Records what the declarations up to Function say.
static void recordDeclarations(const FunctionDecl &Function, Unit &U) {
  recordPromise(Function, U);
  if (!suitsAttribute(Function))
    return;
  auto Seen = declarationsForCallers(U, Function);
  if (Seen.empty() || Seen.back()->isNoReturn() ||
      !U.get<Recorded>().Views.insert(Seen.back()).second)
    return;
  if (isInSpecializedClass(Function))
    return mention(Function, Mention::HasVariant, U);
  bool IsCxx = U.context().getLangOpts().CPlusPlus;
  for (const FunctionDecl *Each : Function.redecls()) {
    // `[[noreturn]]` must be on the first declaration, in any order of headers.
    bool MayBeFirst = IsCxx && !Each->isImplicit() && !Each->isNoReturn() &&
                      (Each->isFirstDecl() ||
                       (!Each->isThisDeclarationADefinition() &&
                        !U.isInMainFile(Each->getLocation()) &&
                        Each->getFriendObjectKind() == Decl::FOK_None));
    if (Each == Seen.front() || MayBeFirst)
      U.record(Unmarked{U.get<Functions>().refTo(Function),
                        findAttributeSite(U, *Each, "noreturn"), IsCxx});
  }
}

static void recordDefinition(const FunctionDecl &Instance, Unit &U) {
  const FunctionDecl *Function = nullptr;
  if (!patternOf(Instance).hasBody(Function) ||
      !U.get<Recorded>().isNew(*Function, Mention::Defines))
    return;
  ExitGraph Graph = buildExitGraph(*Function, U);
  U.record(Definition{Graph.Function});
  U.record(std::move(Graph));
  if (!U.isUserCode(Function->getLocation()))
    return;
  mention(*Function,
          suitsAttribute(*Function) ? Mention::DefinesCandidate
                                    : Mention::Defines,
          U, Function->getLocation());
  recordDeclarations(*Function->getMostRecentDecl(), U);
}

static void recordBody(const Body &Code) {
  Unit &U = Code.unit();
  if (Code.function())
    recordDefinition(*Code.function(), U);
  auto Use = [&](const FunctionDecl &Instance, Mention::Category Kind) {
    const FunctionDecl &Function = patternOf(Instance);
    if ((!Function.getReturnType()->isVoidType() && !Function.isNoReturn()) ||
        !U.get<Recorded>().isNew(Function, Kind) ||
        U.get<Functions>().isLibrary(Instance))
      return;
    mention(Function, Kind, U);
    recordDeclarations(Function, U);
  };
  for (const Call &Called : Code.calls())
    if (Called.Callee)
      Use(*Called.Callee, Mention::Calls);
  for (auto [Position, Node] : llvm::enumerate(Code.nodes())) {
    const auto *Function = asName<FunctionDecl>(Node);
    if (!Function)
      continue;
    // A callee decays to a pointer, which is the first child of its call.
    const Stmt *Decay = Code.userAt(Position);
    const auto *Called =
        isa_and_nonnull<ImplicitCastExpr>(Decay)
            ? dyn_cast_or_null<CallExpr>(Code.userAt(Position + 1))
            : nullptr;
    if (!Called || Called->getCallee() != Decay)
      Use(*Function, Mention::TakesAddress);
  }
}

static void recordSpecialization(Unit &U, const FunctionDecl &Function) {
  const FunctionDecl *Pattern = Function.getInstantiatedFromMemberFunction();
  if (const FunctionTemplateDecl *Template = Function.getPrimaryTemplate())
    Pattern = Template->getTemplatedDecl();
  if (Pattern)
    mention(*Pattern, Mention::HasVariant, U);
}

static void recordAliasTargets(Unit &U, const FunctionDecl &Alias) {
  StringRef Target = Alias.getAttr<AliasAttr>()->getAliasee();
  for (const NamedDecl *Named : U.context().getTranslationUnitDecl()->lookup(
           &U.context().Idents.get(Target)))
    if (const auto *Function = dyn_cast<FunctionDecl>(Named))
      mention(*Function, Mention::HasVariant, U);
}

static void recordHeaderOfC(Unit &U, const FunctionDecl &Function) {
  SourceLocation Loc = U.sources().getExpansionLoc(Function.getLocation());
  if (U.get<Recorded>().Files.insert(U.sources().getFileID(Loc)).second &&
      !U.isInMainFile(Loc))
    U.record(HeaderOfC{U.fileOf(Loc)});
}

static void recordNotable(Unit &U, const FunctionDecl &Function) {
  if (Function.getTemplateSpecializationKind() == TSK_ExplicitSpecialization)
    recordSpecialization(U, Function);
  if (Function.hasAttr<AliasAttr>())
    recordAliasTargets(U, Function);
  bool IsCxx = U.context().getLangOpts().CPlusPlus;
  if (Function.doesThisDeclarationHaveABody()) {
    if (!IsCxx && Function.getReturnType()->isVoidType())
      recordHeaderOfC(U, Function);
    return;
  }
  // These matter even if nothing here uses them. A promise binds the definition
  // wherever it stands. And where C++ sees two declarations, `[[noreturn]]` on
  // the second alone is an error.
  if (!Function.isImplicit() && !Function.isTemplateInstantiation() &&
      (Function.isNoReturn() || (IsCxx && Function.getPreviousDecl())))
    recordDeclarations(*Function.getMostRecentDecl(), U);
}

void gatherMentions(Inspection &I) {
  I.lookAround(functionDecl(promisesNotToReturn()));
  I.onMatch<FunctionDecl>(functionDecl(isNotable()), recordNotable);
  I.onBody(recordBody);
}

} // namespace attrlint

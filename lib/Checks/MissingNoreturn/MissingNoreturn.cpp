//===- MissingNoreturn.cpp - attr-missing-noreturn ------------------------===//

#include "Inspection.h"
#include "Verdicts.h"
#include "attrlint/Analysis/AttributeSite.h"
#include "clang/AST/ASTLambda.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace attrlint {

using checks::MissingNoreturn;

namespace {

/// Something that a unit says of a function, or does with it.
struct Mention {
  enum Category : uint8_t {
    /// Defines it, at At.
    Defines,
    /// As Defines, and it is a kind of function that the attribute suits.
    DefinesCandidate,
    /// Declares it noreturn, at At.
    Promises,
    Calls,
    TakesAddress,
    /// Has an alias or a specialisation, which the attribute would not suit.
    HasVariant,
  };
  FunctionRef Function;
  Category Kind = Defines;
  Location At;

  auto operator<=>(const Mention &) const = default;
};

/// A declaration that callers see, and that lacks the attribute.
struct Unmarked {
  FunctionRef Function;
  AttributeSite Site;
  bool IsCxx = false;

  auto operator<=>(const Unmarked &) const = default;
};

/// The functions that this unit has recorded, by kind of record.
struct Recorded {
  explicit Recorded(Unit &) {}
  bool isNew(const FunctionDecl &Function, Mention::Category Kind) {
    return Done.insert({Function.getCanonicalDecl(), Kind}).second;
  }
  llvm::DenseSet<std::pair<const Decl *, unsigned>> Done;
};

AST_MATCHER(FunctionDecl, promisesNotToReturn) {
  return Node.doesThisDeclarationHaveABody() && Node.isNoReturn();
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

/// Records what this unit's declarations of Function say.
static void recordDeclarations(const FunctionDecl &Function, Unit &U) {
  if (!U.get<Recorded>().isNew(Function, Mention::Promises))
    return;
  if (Function.getMostRecentDecl()->isNoReturn()) {
    const FunctionDecl *First = Function.getMostRecentDecl();
    while (First->getPreviousDecl() && First->getPreviousDecl()->isNoReturn())
      First = First->getPreviousDecl();
    mention(Function, Mention::Promises, U, First->getLocation());
  }
  if (!suitsAttribute(Function))
    return;
  auto Seen = declarationsForCallers(U, Function);
  if (Seen.empty() || Seen.back()->isNoReturn())
    return;
  // `[[noreturn]]` must be on the first declaration, in any order of headers.
  bool IsCxx = U.context().getLangOpts().CPlusPlus;
  for (const FunctionDecl *Each : Seen)
    if (Each == Seen.front() ||
        (IsCxx && !Each->isThisDeclarationADefinition() &&
         !U.isInMainFile(Each->getLocation()) &&
         Each->getFriendObjectKind() == Decl::FOK_None))
      U.record(Unmarked{U.get<Functions>().refTo(Function),
                        findAttributeSite(U, *Each, "noreturn"), IsCxx});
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
  recordDeclarations(*Function, U);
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
    const auto *Name = dyn_cast<DeclRefExpr>(Node);
    const auto *Function =
        Name ? dyn_cast<FunctionDecl>(Name->getDecl()) : nullptr;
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

namespace {

/// All that the program says of one definition.
struct Dossier {
  bool has(Mention::Category Kind) const { return Places.contains(Kind); }

  std::map<Mention::Category, Location> Places;
  std::vector<const AttributeSite *> Sites;
  bool IsReadAsCxx = false;
  /// Set if the attribute is suggested.
  std::optional<FixOrRefusal> Offer;
};

} // namespace

static std::vector<Dossier> gather(const Program &Linked) {
  std::vector<Dossier> Dossiers(Linked.functionCount());
  for (const Mention &Each : Linked.all<Mention>())
    for (auto Id :
         {Linked.ownDefinition(Each.Function),
          Each.Kind >= Mention::Promises ? Linked.resolve(Each.Function)
                                         : std::nullopt})
      if (Id)
        Dossiers[*Id].Places.try_emplace(Each.Kind, Each.At);
  for (const Unmarked &Each : Linked.all<Unmarked>()) {
    if (std::optional<FunctionId> Id = Linked.resolve(Each.Function)) {
      Dossiers[*Id].Sites.push_back(&Each.Site);
      Dossiers[*Id].IsReadAsCxx |= Each.IsCxx;
    }
  }
  return Dossiers;
}

static bool deservesAttribute(const Dossier &File, const Verdict &Exit) {
  if (Exit.MayReturn || !Exit.Story || !File.has(Mention::DefinesCandidate) ||
      File.has(Mention::HasVariant) || File.Sites.empty() ||
      llvm::any_of(File.Sites, [](auto *Site) { return Site->IsExempt; }))
    return false;
  // An endless loop that nothing calls is a task, a vector or a handler.
  return File.has(Mention::Calls) ||
         (Exit.Stops && !File.has(Mention::TakesAddress));
}

static FixOrRefusal planFix(const Dossier &File, const Verdict &Exit) {
  if (!Exit.Obstacle.Message.empty())
    return Exit.Obstacle;
  if (File.IsReadAsCxx && File.has(Mention::TakesAddress) &&
      !llvm::all_of(File.Sites,
                    [](auto *Site) { return Site->NeedsStandardSyntax; }))
    return Note{
        {},
        "the GNU attribute would change the type of the function's address"};
  return addAttribute(File.Sites, "noreturn", {});
}

/// A compiler warns about a noreturn function unless it can see the promise
/// kept, so a chain is fixed whole or not at all.
static void completeChains(std::vector<Dossier> &Dossiers,
                           ArrayRef<Verdict> Exits, const Program &Linked) {
  auto FixOf = [&](FunctionId Id) {
    return Dossiers[Id].Offer ? std::get_if<Fix>(&*Dossiers[Id].Offer)
                              : nullptr;
  };
  std::vector<std::vector<FunctionId>> Callees;
  for (const Verdict &Exit : Exits)
    llvm::append_range(Callees.emplace_back(),
                       llvm::make_first_range(Exit.Reliances));
  solveBottomUp(Callees, [&](FunctionId Id) {
    Fix *Own = FixOf(Id);
    if (!Own)
      return false;
    std::set<Location> Required;
    for (const auto &[Callee, At] : Exits[Id].Reliances) {
      if (!FixOf(Callee)) {
        Dossiers[Id].Offer =
            Note{At, format("'{0}' cannot be marked, so compilers "
                            "would warn that this returns",
                            Linked.function(Callee)->Name)};
        return true;
      }
      if (Callee != Id)
        Required.insert(Dossiers[Callee].Places[Mention::DefinesCandidate]);
    }
    Own->Requires.assign(Required.begin(), Required.end());
    return false;
  });
}

static void link(Program &Linked) {
  std::vector<Verdict> Exits = judgeExits(Linked);
  std::vector<Dossier> Dossiers = gather(Linked);
  for (auto [Id, File, Exit] : llvm::enumerate(Dossiers, Exits))
    if (deservesAttribute(File, Exit) && !Linked.hasRival(Id))
      File.Offer = planFix(File, Exit);
  completeChains(Dossiers, Exits, Linked);

  for (auto [Id, File, Exit] : llvm::enumerate(Dossiers, Exits)) {
    StringRef Name = Linked.function(Id)->Name;
    Location At =
        File.Places[File.has(Mention::Defines) ? Mention::Defines
                                               : Mention::DefinesCandidate];
    if (File.Offer && Exit.Story) {
      Linked.report(
          MissingNoreturn
              .advice(At, format(File.has(Mention::Promises)
                                     ? "'{0}' is noreturn, but the declaration "
                                       "that callers see does not say so"
                                     : "'{0}' never returns, but is not "
                                       "declared noreturn",
                                 Name))
              .note(*Exit.Story)
              .offer(*File.Offer));
    } else if (File.has(Mention::Promises) && Exit.ReturnsAt) {
      Finding Found = MissingNoreturn.defect(
          At, format("'{0}' is declared noreturn, but can return", Name));
      if (File.Places[Mention::Promises] != At)
        Found.note(File.Places[Mention::Promises],
                   "it is declared noreturn here");
      Linked.report(Found.note(Exit.ReturnsAt, "it returns here"));
    }
  }
}

const Check checks::MissingNoreturn{
    "attr-missing-noreturn",
    "a function that never returns and does not say so, or says so and returns",
    [](Inspection &I) {
      I.lookAround(functionDecl(promisesNotToReturn()));
      I.onMatch<FunctionDecl>(functionDecl(isExplicitTemplateSpecialization()),
                              recordSpecialization);
      I.onMatch<FunctionDecl>(functionDecl(hasAttr(attr::Alias)),
                              recordAliasTargets);
      I.onBody(recordBody);
    },
    link};

} // namespace attrlint

//===- UnseenText.cpp - Uses that cannot be rewritten ---------------------===//
//
// A skipped branch and a template that nothing instantiates have no types, so
// all that can be told is whether they name a struct. A library's templates
// have types, but are not ours to edit.
//
//===----------------------------------------------------------------------===//

#include "Inspection.h"
#include "Structs.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Syntax.h"
#include "attrlint/Analysis/Words.h"
#include "llvm/Support/Regex.h"
#include <bitset>

using namespace clang;
using namespace clang::ast_matchers;

namespace attrlint {

namespace {

struct Mentions {
  explicit Mentions(Unit &) {}

  struct Meaning {
    QualType Type;
    /// As a tag does in C.
    bool NeedsKeyword = false;
  };
  /// The names of types that hold a followed struct.
  llvm::StringMap<SmallVector<Meaning, 1>> Names;
  /// Those that need no keyword, by their first letter and length.
  std::bitset<4096> MayBeName;
  std::vector<const FunctionDecl *> Templates;
  std::vector<SourceLocation> RequiredLists;
  llvm::DenseSet<const FunctionDecl *> LibraryCallees;
};

} // namespace

static size_t outlineOf(StringRef Word) {
  return ((Word.size() % 32) * 128) + (Word.front() & 127);
}

static void addName(Unit &U, const TypeDecl &Declaration) {
  QualType Type = U.context().getTypeDeclType(&Declaration);
  if (U.get<Structs>().heldIn(Type).empty())
    return;
  bool NeedsKeyword =
      isa<TagDecl>(Declaration) && !U.context().getLangOpts().CPlusPlus;
  U.get<Mentions>().Names[Declaration.getName()].push_back(
      {Type, NeedsKeyword});
  if (!NeedsKeyword)
    U.get<Mentions>().MayBeName.set(outlineOf(Declaration.getName()));
}

static void
forEachMention(StringRef Text, Unit &U,
               llvm::function_ref<void(QualType, size_t Offset)> Visit) {
  const Mentions &Known = U.get<Mentions>();
  bool FollowsKeyword = false;
  for (StringRef Rest = Text, Word; !(Word = takeWord(Rest)).empty();) {
    if (auto Found = FollowsKeyword || Known.MayBeName[outlineOf(Word)]
                         ? Known.Names.find(Word)
                         : Known.Names.end();
        Found != Known.Names.end())
      for (const Mentions::Meaning &Each : Found->second)
        if (FollowsKeyword || !Each.NeedsKeyword)
          Visit(Each.Type, Word.data() - Text.data());
    FollowsKeyword = Word == "struct" || Word == "union";
  }
}

/// The first reason against a fix is the one that is shown.
static std::pair<StringRef, unsigned> rankOf(SourceLocation Loc,
                                             const Unit &U) {
  return {U.sources().getFilename(Loc), U.sources().getFileOffset(Loc)};
}

static void examineSkipped(Unit &U) {
  std::multimap<std::pair<StringRef, unsigned>,
                std::pair<SourceLocation, QualType>>
      Found;
  for (SourceRange Branch : U.directives().skipped())
    // A header that is read again skips what it has already said.
    if (U.isUserCode(Branch.getBegin()) &&
        U.directives().timesRead(Branch.getBegin()) == 1)
      forEachMention(
          U.directives().textOf(Branch), U, [&](QualType Type, size_t Offset) {
            SourceLocation Loc =
                Branch.getBegin().getLocWithOffset(static_cast<int>(Offset));
            Found.insert({rankOf(Loc, U), {Loc, Type}});
          });
  for (auto [Loc, Type] : llvm::make_second_range(Found))
    U.get<Structs>().spread(Type, Hazard::Blocks, Loc,
                            "code that this build skips names it");
}

/// Blocks the aggregates that a list at Loc, whose type is unknown, may be for.
static void blockAggregates(SourceLocation Loc, StringRef Why, Unit &U) {
  for (const auto &Name : U.get<Mentions>().Names)
    for (const Mentions::Meaning &Each : Name.second)
      if (const auto *Class = Each.Type->getAsCXXRecordDecl();
          Class && Class->isAggregate() &&
          (U.isInMainFile(Loc) ||
           U.fileOf(Loc) == U.fileOf(Class->getLocation())))
        U.get<Structs>().add(Class, Hazard::Blocks, Loc, Why);
}

/// In C++ a list needs no type's name: `show({1, 2})`, `return {1, 2}`.
static void examineUntypedLists(Unit &U) {
  llvm::Regex List("([(,=]|return)[[:space:]]*[{][^;{}]*,[^;{}]*[}]");
  std::map<std::pair<StringRef, unsigned>, SourceLocation> Found;
  for (SourceRange Branch : U.directives().skipped())
    if (U.isUserCode(Branch.getBegin()) &&
        List.match(U.directives().textOf(Branch)))
      Found.emplace(rankOf(Branch.getBegin(), U), Branch.getBegin());
  for (SourceLocation Loc : llvm::make_second_range(Found))
    blockAggregates(
        Loc, "a list in code that this build skips may initialise it", U);
  for (SourceLocation Loc : U.get<Mentions>().RequiredLists)
    blockAggregates(Loc, "this requirement may test its fields by position", U);
}

static void examineRequirements(Unit &U, const RequiresExpr &Requires) {
  for (const concepts::Requirement *Each : Requires.getRequirements())
    if (const auto *Test = dyn_cast<concepts::ExprRequirement>(Each);
        Test && !Test->isExprSubstitutionFailure() &&
        containsNode(*Test->getExpr(), [](const Stmt *Node) {
          return isa<InitListExpr>(Node) &&
                 cast<InitListExpr>(Node)->getNumInits() > 1;
        }))
      U.get<Mentions>().RequiredLists.push_back(Test->getExpr()->getExprLoc());
}

/// `f({1, "x", 2})` picks its overload by the order of the values.
static void examineOverloads(const Call &Called, Unit &U) {
  for (auto [Index, Operand] : llvm::enumerate(Called.Arguments)) {
    const RecordDecl *Record = Operand->getType()->getAsRecordDecl();
    if (!isa<InitListExpr>(Operand->IgnoreImplicit()) ||
        !U.get<Structs>().isFollowed(Record))
      continue;
    for (const NamedDecl *Other :
         Called.Callee->getDeclContext()->getRedeclContext()->lookup(
             Called.Callee->getDeclName())) {
      const auto *Rival = dyn_cast<FunctionDecl>(Other);
      const CXXRecordDecl *Taken =
          Rival && Rival->getNumParams() == Called.Callee->getNumParams() &&
                  Index < Rival->getNumParams()
              ? Rival->getParamDecl(Index)
                    ->getType()
                    .getNonReferenceType()
                    ->getAsCXXRecordDecl()
              : nullptr;
      if (Taken && U.isUserCode(Taken->getLocation()) &&
          !declaresSameEntity(Taken, Record) &&
          !declaresSameEntity(Taken, dyn_cast<Decl>(Rival->getDeclContext())))
        U.get<Structs>().add(
            Record, Hazard::Blocks, Operand->getExprLoc(),
            "in another order, this list may fit another overload");
    }
  }
}

static void examineTemplate(const FunctionDecl &Template, Unit &U) {
  llvm::SetVector<const RecordDecl *> Named;
  forEachMention(textOf(U, Template.getSourceRange()), U,
                 [&](QualType Type, size_t) {
                   Named.insert_range(U.get<Structs>().heldIn(Type));
                 });
  Named.remove_if([](const RecordDecl *Record) {
    return !cast<CXXRecordDecl>(Record)->isAggregate();
  });
  if (Named.empty() || !Template.getBody())
    return;
  containsNode(*Template.getBody(), [&](const Stmt *Node) {
    if (const auto *List = dyn_cast<InitListExpr>(Node);
        List && List->getNumInits() > 1 &&
        (List->getType()->isVoidType() || List->isTypeDependent()))
      for (const RecordDecl *Record : Named)
        U.record(DependentList{U.get<Structs>().idOf(*Record),
                               U.locate(List->getBeginLoc())});
    return false;
  });
}

static bool involvesFollowed(ArrayRef<TemplateArgument> Arguments, Unit &U,
                             unsigned Depth = 4);

static bool involvesFollowed(const Decl *Declaration, Unit &U,
                             unsigned Depth = 4) {
  const auto *Instance =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(Declaration);
  return Instance && Depth != 0 &&
         involvesFollowed(Instance->getTemplateArgs().asArray(), U, Depth - 1);
}

static bool involvesFollowed(ArrayRef<TemplateArgument> Arguments, Unit &U,
                             unsigned Depth) {
  return llvm::any_of(Arguments, [&](const TemplateArgument &Each) {
    if (Each.getKind() == TemplateArgument::Pack)
      return involvesFollowed(Each.pack_elements(), U, Depth);
    if (Each.getKind() != TemplateArgument::Type)
      return false;
    QualType Type = withoutPointer(Each.getAsType());
    return !U.get<Structs>().heldIn(Type).empty() ||
           involvesFollowed(Type->getAsTagDecl(), U, Depth);
  });
}

/// The definition of Callee, if it is a library's template for a followed
/// struct.
static const FunctionDecl *libraryInstance(const FunctionDecl *Callee,
                                           Unit &U) {
  const FunctionDecl *Defined = nullptr;
  if (!Callee || !Callee->isTemplateInstantiation() ||
      !Callee->hasBody(Defined) || U.isUserCode(Defined->getLocation()))
    return nullptr;
  const TemplateArgumentList *Own = Defined->getTemplateSpecializationArgs();
  return (Own && involvesFollowed(Own->asArray(), U)) ||
                 involvesFollowed(dyn_cast<Decl>(Defined->getDeclContext()), U)
             ? Defined
             : nullptr;
}

/// Looks through the library's code that the user's call at Loc runs.
static void examineLibrary(const FunctionDecl *Callee, SourceLocation Loc,
                           Unit &U) {
  auto &All = U.get<Structs>();
  const FunctionDecl *Defined = libraryInstance(Callee, U);
  if (!Defined || !U.get<Mentions>().LibraryCallees.insert(Defined).second)
    return;
  Body Code(U, *Defined);
  for (const Stmt *Node : Code.nodes()) {
    const auto *List = dyn_cast<InitListExpr>(Node);
    if (isa<CXXParenListInitExpr>(Node) ||
        (List && !List->isTransparent() && List->getSyntacticForm() &&
         List->getSyntacticForm()->getNumInits() != 0))
      All.add(cast<Expr>(Node)->getType()->getAsRecordDecl(), Hazard::Blocks,
              Loc, "this call fills its fields by position, inside a library");
    if (const auto *Cast = dyn_cast<CXXReinterpretCastExpr>(Node);
        Cast && Cast->getType()->isPointerType() &&
        Cast->getType()->getPointeeType()->isStdByteType())
      All.spread(Cast->getSubExpr()->getType()->getPointeeType(),
                 Hazard::Silences, Loc, "this reads it as bytes");
    if (const auto *Cast = dyn_cast<BuiltinBitCastExpr>(Node))
      for (QualType Type : {Cast->getType(), Cast->getSubExpr()->getType()})
        All.spread(Type, Hazard::Silences, Loc,
                   "this reads it as another type");
  }
  for (const Call &Called : Code.calls())
    examineLibrary(Called.Callee, Loc, U);
}

namespace {

AST_MATCHER(RecordDecl, isNamed) { return Node.getIdentifier() != nullptr; }

AST_MATCHER(FunctionDecl, isTemplateDefinition) {
  return Node.isTemplated() && Node.doesThisDeclarationHaveABody();
}

} // namespace

void findUnseenText(Inspection &I) {
  I.onMatch<TypeDecl>(recordDecl(isDefinition(), isNamed()), addName);
  I.onMatch<TypeDecl>(typedefNameDecl(), addName);
  I.onEnd([](Unit &U) {
    if (U.get<Mentions>().Names.empty())
      return;
    examineSkipped(U);
    if (U.context().getLangOpts().CPlusPlus)
      examineUntypedLists(U);
    for (const FunctionDecl *Template : U.get<Mentions>().Templates)
      examineTemplate(*Template, U);
  });
  if (!I.unit().context().getLangOpts().CPlusPlus)
    return;
  I.onMatch<FunctionDecl>(functionDecl(isTemplateDefinition()),
                          [](Unit &U, const FunctionDecl &Template) {
                            U.get<Mentions>().Templates.push_back(&Template);
                          });
  auto Examine = [](Unit &U, const Expr &Node) {
    if (std::optional<Call> Called = asCall(Node); Called && Called->Callee) {
      examineLibrary(Called->Callee, Node.getExprLoc(), U);
      examineOverloads(*Called, U);
    }
  };
  static const ast_matchers::internal::VariadicDynCastAllOfMatcher<Stmt,
                                                                   RequiresExpr>
      Requires;
  I.onMatch<RequiresExpr>(Requires(), examineRequirements);
  I.onMatch<Expr>(callExpr(), Examine);
  I.onMatch<Expr>(cxxConstructExpr(), Examine);
}

} // namespace attrlint

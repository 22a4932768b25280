//===- Initializers.cpp - Lists that follow field order -------------------===//

#include "Inspection.h"
#include "Sequences.h"
#include "Structs.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/Syntax.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace attrlint {

namespace {

/// The lists of a unit. They are judged at the end, since a value's designator
/// stands in an enclosing list.
struct Lists {
  explicit Lists(Unit &) {}
  llvm::SetVector<const InitListExpr *> Semantic;
  /// Where lists open whose type depends on a template's arguments.
  llvm::DenseSet<SourceLocation> Dependent;
  /// The start of a value, with each field that its designator names.
  llvm::DenseSet<std::pair<SourceLocation, const FieldDecl *>> Designated;
};

} // namespace

static bool lacksBraces(const Expr &Value) {
  const auto *List = dyn_cast<InitListExpr>(&Value);
  return List && !List->getSyntacticForm();
}

/// The text of a value. Invalid for one that the compiler supplies.
static SourceRange writtenRange(const Expr &Value, SourceLocation ListEnd) {
  const Expr *Core = Value.IgnoreImplicit();
  const auto *List = dyn_cast<InitListExpr>(Core);
  if (isa<ImplicitValueInitExpr, NoInitExpr, CXXDefaultInitExpr>(Core) ||
      Core->getBeginLoc() == ListEnd)
    return {};
  if (!List || List->getSyntacticForm())
    return Value.getSourceRange();
  SourceRange Range;
  for (const Expr *Part : List->inits())
    if (SourceRange Own = Part ? writtenRange(*Part, ListEnd) : SourceRange();
        Own.isValid())
      Range = {Range.isValid() ? Range.getBegin() : Own.getBegin(),
               Own.getEnd()};
  return Range;
}

/// In C, naming every field frees a list of their order.
static void
recordMixed(const RecordDecl &Record, const InitListExpr &List,
            ArrayRef<std::pair<const FieldDecl *, const Expr *>> Unnamed,
            Unit &U) {
  auto &All = U.get<Structs>();
  Sequence Result{All.idOf(Record), Sequence::Designators,
                  U.locate(List.getBeginLoc())};
  for (auto [Field, Value] : Unnamed) {
    std::optional<Edit> Insertion = insertBefore(U, Value->getBeginLoc(), "");
    if (!Insertion || U.context().getLangOpts().CPlusPlus ||
        !List.getSyntacticForm() || List.getBeginLoc().isMacroID() ||
        !Field->getIdentifier() || lacksBraces(*Value))
      return All.add(
          &Record, Hazard::Blocks, Value->getBeginLoc(),
          "this value follows a designator, and cannot get one of its own");
    Result.Items.push_back(
        {.Value = {Insertion->At, format(".{0} = ", Field->getName())}});
  }
  U.record(std::move(Result));
}

/// C++ wants designators in the order of the fields.
static void recordDesignated(const RecordDecl &Record, const InitListExpr &List,
                             Unit &U) {
  SmallVector<FieldText> Entries;
  for (const Expr *Value : List.getSyntacticForm()->inits())
    if (const auto *Named = dyn_cast<DesignatedInitExpr>(Value);
        Named && Named->getDesignator(0)->isFieldDesignator() &&
        Named->getDesignator(0)->getFieldDecl())
      Entries.push_back(
          {Named->getDesignator(0)->getFieldDecl()->getFieldIndex(),
           Named->getSourceRange()});
  recordSequence(Record, {.Kind = Sequence::Named}, Entries,
                 List.getSourceRange(), U);
}

static void recordList(const RecordDecl &Record, const InitListExpr &List,
                       Unit &U) {
  SmallVector<FieldText> Entries;
  SmallVector<std::pair<unsigned, const Expr *>> Values;
  SmallVector<std::pair<const FieldDecl *, const Expr *>> Unnamed;
  bool HasBraces = List.getSyntacticForm();
  forEachInitializedField(List, [&](const FieldDecl &Field, const Expr &Value) {
    Values.emplace_back(Field.getFieldIndex(), &Value);
    SourceRange Range =
        writtenRange(Value, HasBraces ? List.getRBraceLoc() : SourceLocation());
    if (Range.isInvalid())
      return;
    Entries.push_back({Field.getFieldIndex(), Range});
    if (!U.get<Lists>().Designated.contains({Range.getBegin(), &Field}))
      Unnamed.emplace_back(&Field, &Value);
  });
  recordEvaluationOrder(Record, Values, U);

  const LangOptions &Language = U.context().getLangOpts();
  const InitListExpr *Syntax = List.getSyntacticForm();
  if (size_t Named = Syntax ? llvm::count_if(Syntax->inits(),
                                             llvm::IsaPred<DesignatedInitExpr>)
                            : 0;
      Named != 0 && Syntax->getNumInits() - Named != Unnamed.size())
    return U.get<Structs>().add(
        &Record, Hazard::Blocks, List.getBeginLoc(),
        "this list has values by position that no field keeps whole");
  if (Unnamed.empty())
    return Language.CPlusPlus && HasBraces ? recordDesignated(Record, List, U)
                                           : void();
  if (Unnamed.size() != Entries.size())
    return recordMixed(Record, List, Unnamed, U);
  if (Syntax && Syntax->isIdiomaticZeroInitializer(Language))
    return;
  Sequence Result = positional(Record, U);
  Result.LacksBraces = !HasBraces;
  Result.EndsOpen = lacksBraces(*Unnamed.back().second);
  recordSequence(Record, std::move(Result), Entries,
                 HasBraces ? List.getSourceRange()
                           : SourceRange(Entries.front().Range.getBegin(),
                                         Entries.back().Range.getEnd()),
                 U);
}

static void readDesignators(const InitListExpr &Syntax, Unit &U) {
  for (auto [Index, Value] : llvm::enumerate(Syntax.inits())) {
    const auto *Named = dyn_cast_or_null<DesignatedInitExpr>(Value);
    if (!Named)
      continue;
    bool IsContinued = Index + 1 < Syntax.getNumInits() &&
                       !isa<DesignatedInitExpr>(Syntax.getInit(Index + 1));
    for (auto [Depth, Step] : llvm::enumerate(Named->designators())) {
      const FieldDecl *Field =
          Step.isFieldDesignator() ? Step.getFieldDecl() : nullptr;
      U.get<Lists>().Designated.insert(
          {Named->getInit()->getBeginLoc(), Field});
      if (Field && Depth != 0 && IsContinued)
        U.get<Structs>().add(Field->getParent(), Hazard::Blocks,
                             Named->getBeginLoc(),
                             "the values after this designator go by position");
    }
  }
}

/// Whether the text at Loc may also serve other types.
static bool isGeneric(SourceLocation Loc, Unit &U) {
  return U.get<Lists>().Dependent.contains(Loc) || Loc.isMacroID() ||
         U.directives().timesRead(Loc) > 1;
}

/// A skipped row of a table has no types, and may go by position.
static void examineSkippedRows(const InitListExpr &List, Unit &U) {
  if (U.get<Structs>().heldIn(List.getType()).empty())
    return;
  // Another unit may skip more.
  U.noteRelevant(List.getBeginLoc());
  for (SourceRange Branch : U.directives().skippedIn(List.getSourceRange()))
    for (StringRef Line : llvm::split(U.directives().textOf(Branch), '\n'))
      if (Line = Line.trim(); !Line.empty() && Line.front() != '#' &&
                              (Line.front() != '.' || Line.contains('{')))
        U.get<Structs>().spread(List.getType(), Hazard::Blocks,
                                Branch.getBegin(),
                                "this build skips a part of this initialiser");
}

static void recordLists(Unit &U) {
  auto &Found = U.get<Lists>();
  for (const InitListExpr *List : Found.Semantic)
    if (const InitListExpr *Syntax = List->getSyntacticForm())
      readDesignators(*Syntax, U);
  for (const InitListExpr *List : Found.Semantic) {
    const RecordDecl *Record = List->getType()->getAsRecordDecl();
    SourceLocation Loc = List->getBeginLoc();
    if (List->getSyntacticForm())
      examineSkippedRows(*List, U);
    if (U.get<Structs>().isFollowed(Record) && !List->isTransparent()) {
      U.noteRelevant(Loc);
      recordList(*Record, *List, U);
    } else if (List->getSyntacticForm() && List->getNumInits() > 1 &&
               U.sources().getTopMacroCallerLoc(Loc).isFileID()) {
      // Another unit may read the file twice.
      U.noteRelevant(Loc);
      if (isGeneric(Loc, U))
        U.record(OtherUse{U.locate(Loc)});
    }
  }
}

static void collectList(Unit &U, const InitListExpr &List) {
  const InitListExpr *Semantic =
      List.isSemanticForm() ? &List : List.getSemanticForm();
  if (Semantic->getType()->isVoidType() || Semantic->isTypeDependent())
    U.get<Lists>().Dependent.insert(List.getBeginLoc());
  else
    U.get<Lists>().Semantic.insert(Semantic);
}

/// `T{a, b}` in a template may call a constructor for another T.
static void recordConstruction(Unit &U, const CXXConstructExpr &Construct) {
  SourceLocation Loc = Construct.getParenOrBraceRange().getBegin();
  if (Construct.getNumArgs() > 1 && U.get<Lists>().Dependent.contains(Loc))
    U.record(OtherUse{U.locate(Loc)});
}

static void recordParenthesized(Unit &U, const CXXParenListInitExpr &List) {
  const auto *Class = List.getType()->getAsCXXRecordDecl();
  if (!U.get<Structs>().isFollowed(Class))
    return;
  SmallVector<FieldText> Entries;
  SmallVector<std::pair<unsigned, const Expr *>> Values;
  for (auto [Index, Value] :
       llvm::enumerate(List.getUserSpecifiedInitExprs())) {
    if (Index < Class->getNumBases())
      continue;
    Values.emplace_back(Entries.size(), Value);
    Entries.push_back({Values.back().first, Value->getSourceRange()});
  }
  recordEvaluationOrder(*Class, Values, U);
  recordSequence(*Class, positional(*Class, U), Entries, List.getSourceRange(),
                 U);
}

static void recordConstructor(Unit &U, const CXXConstructorDecl &Constructor) {
  const CXXRecordDecl &Class = *Constructor.getParent();
  // A template's constructors count even if nothing instantiates them.
  if (!Class.isDependentType() && !U.get<Structs>().isFollowed(&Class))
    return;
  SmallVector<std::pair<unsigned, const Expr *>> Values;
  std::map<int, FieldText> Written;
  for (const CXXCtorInitializer *Each : Constructor.inits()) {
    const FieldDecl *Field = Each->getMember();
    if (const IndirectFieldDecl *Nested = Each->getIndirectMember())
      Field = cast<FieldDecl>(Nested->chain().front());
    if (!Field)
      continue;
    Values.emplace_back(Field->getFieldIndex(), Each->getInit());
    if (Each->isWritten())
      Written[Each->getSourceOrder()] = {Field->getFieldIndex(),
                                         Each->getSourceRange()};
  }
  if (!Class.isDependentType() && !Constructor.isDefaulted())
    recordEvaluationOrder(Class, Values, U);
  auto Entries = llvm::to_vector(llvm::make_second_range(Written));
  if (Entries.size() > 1 && !Constructor.isTemplateInstantiation())
    recordSequence(Class, {.Kind = Sequence::Named}, Entries,
                   {Constructor.getLocation(), Entries.back().Range.getEnd()},
                   U);
}

static void recordBindings(Unit &U, const DecompositionDecl &Whole) {
  SmallVector<FieldText> Entries;
  const RecordDecl *Record = nullptr;
  for (const BindingDecl *Binding : Whole.bindings()) {
    if (!Binding->getBinding())
      return;
    const auto *Member =
        dyn_cast<MemberExpr>(Binding->getBinding()->IgnoreImplicit());
    if (const auto *Field =
            Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr) {
      Record = Field->getParent();
      Entries.push_back({Field->getFieldIndex(), Binding->getLocation()});
    }
  }
  if (!U.get<Structs>().isFollowed(Record))
    return U.record(OtherUse{U.locate(Whole.getLocation())});
  recordSequence(*Record, {.Kind = Sequence::Named}, Entries,
                 {Whole.getLocation(), Entries.back().Range.getEnd()}, U);
}

void findInitializers(Inspection &I) {
  static const ast_matchers::internal::VariadicDynCastAllOfMatcher<
      Stmt, CXXParenListInitExpr>
      ParenList;
  I.onCommonMatch<InitListExpr>(initListExpr(), collectList);
  I.onMatch<CXXConstructExpr>(cxxConstructExpr(isListInitialization()),
                              recordConstruction);
  I.onMatch<CXXParenListInitExpr>(ParenList(), recordParenthesized);
  I.onMatch<CXXConstructorDecl>(cxxConstructorDecl(isDefinition()),
                                recordConstructor);
  I.onMatch<DecompositionDecl>(decompositionDecl(), recordBindings);
  I.onEnd(recordLists);
}

} // namespace attrlint

//===- CopyArgument.cpp - Copy in, call, copy back ------------------------===//

#include "Repairs.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Conditions.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Locals.h"
#include "attrlint/Analysis/Syntax.h"

using namespace clang;

namespace attrlint {

/// Whether the member is of an automatic record, and nothing has set it yet.
static bool isUnset(const Escape &Fault, const Body &Code) {
  const VarDecl *Object = Fault.Where.Object;
  if (!Object || !Object->hasLocalStorage() || isa<ParmVarDecl>(Object))
    return false;
  const auto *Construct = dyn_cast_or_null<CXXConstructExpr>(Object->getInit());
  if (Object->hasInit() && (!Construct || Construct->getNumArgs() != 0 ||
                            !Construct->getConstructor()->isTrivial() ||
                            Construct->requiresZeroInitialization()))
    return false;
  for (const Stmt *Node : Code.nodes()) {
    if (asName(Node) != Object)
      continue;
    if (isWithin(Code, *Node, *Fault.Source))
      break;
    const auto *Access = dyn_cast_or_null<MemberExpr>(Code.user(*Node));
    if (!Access || !Access->getType()->isScalarType() ||
        Access->getMemberDecl() == Fault.Where.Member)
      return false;
  }
  return true;
}

/// Whether the text of Member names the same memory after Callee has run.
static bool staysPut(const Stmt &Member, const Body &Code, const Body &Callee,
                     Interference Question) {
  if (const Expr *Lvalue = operandOf(&Member, CK_LValueToRValue)) {
    const ValueDecl *Loaded = namedBy(*Lvalue);
    const Local *Info = Code.get<Locals>().find(Loaded);
    Question.Member = dyn_cast_or_null<FieldDecl>(Loaded);
    Question.CopyChanges = false;
    bool IsOutOfReach = Info && !Info->isShared();
    if (!IsOutOfReach && !(Loaded && Loaded->getType().isConstQualified()) &&
        (!Question.Member || Question.findIn(Callee)))
      return false;
  }
  return llvm::all_of(Member.children(), [&](const Stmt *Part) {
    return !Part || staysPut(*Part, Code, Callee, Question);
  });
}

/// The statement that is just Called, or null.
static const Expr *statementOf(const Expr &Called, const Body &Code) {
  const Expr *Whole = &Called;
  const Stmt *User = Code.parent(Called);
  for (; isa_and_nonnull<CastExpr, FullExpr, ParenExpr>(User);
       User = Code.parent(*Whole))
    Whole = cast<Expr>(User);
  if (!User)
    return nullptr;
  const auto *If = dyn_cast<IfStmt>(User);
  const auto *For = dyn_cast<ForStmt>(User);
  const auto *While = dyn_cast<WhileStmt>(User);
  const auto *Do = dyn_cast<DoStmt>(User);
  bool IsStatement =
      (isa<CompoundStmt>(User) &&
       !isa_and_nonnull<StmtExpr>(Code.parent(*User))) ||
      isa<SwitchCase, LabelStmt>(User) ||
      (If && (If->getThen() == Whole || If->getElse() == Whole)) ||
      (For && For->getBody() == Whole) ||
      (While && While->getBody() == Whole) || (Do && Do->getBody() == Whole);
  return IsStatement ? Whole : nullptr;
}

/// Whether Operand points at something that cannot be a member of a record.
static bool pointsElsewhere(const Expr &Operand) {
  const Expr *Core = Operand.IgnoreParenImpCasts();
  const auto *Name = dyn_cast_or_null<DeclRefExpr>(objectBehind(*Core));
  return isa<StringLiteral>(Core) ||
         (Name && !Name->getDecl()->getType()->isReferenceType() &&
          !Name->getType()->getBaseElementTypeUnsafe()->isRecordType());
}

namespace {

struct Copy {
  const Escape *Fault;
  bool GoesIn = true, GoesBack = false;
};

/// The statements that go around a call, and the edits to its arguments.
struct Rewrite {
  SmallVector<std::string, 2> Before, After;
  SmallVector<std::optional<Edit>> Edits;
};

} // namespace

static Rewrite passCopies(ArrayRef<Copy> Copies, Unit &U) {
  Rewrite Result;
  for (auto [Index, Each] : llvm::enumerate(Copies)) {
    const Expr &Member = *Each.Fault->Source;
    StringRef Text = textOf(U, Member.getSourceRange());
    std::string Name = unusedName(
        U, format("aligned_{0}{1}", Each.Fault->Where.Member->getName(),
                  Index == 0 ? "" : format("_{0}", Index + 1)));
    std::string Type = spellAnywhere(Member.getType(), U);
    Result.Before.push_back(format("{0}{1}{2}{3};", Type,
                                   Type.back() == '*' ? "" : " ", Name,
                                   Each.GoesIn ? " = " + Text.str() : ""));
    if (Each.GoesBack)
      Result.After.push_back(format("{0} = {1};", Text, Name));
    Result.Edits.push_back(replace(U, Member.getSourceRange(), Name));
  }
  return Result;
}

static FixOrRefusal rewrite(ArrayRef<Copy> Copies, const Expr &Called,
                            const Body &Code) {
  Unit &U = Code.unit();
  if (Called.getBeginLoc().isMacroID() || Called.getEndLoc().isMacroID())
    return Note{{}, "the call is made by a macro"};
  auto [Before, After, Edits] = passCopies(Copies, U);
  std::string Title = After.empty() ? "pass an aligned copy"
                                    : "pass an aligned copy, and copy it back";
  if (const Expr *Statement = statementOf(Called, Code)) {
    std::optional<Token> Semicolon = Lexer::findNextToken(
        Statement->getEndLoc(), U.sources(), U.context().getLangOpts());
    if (!Semicolon || Semicolon->isNot(tok::semi))
      return Note{{}, "the call is made by a macro"};
    std::string Line = newLineAt(U, Statement->getBeginLoc());
    std::string Inner = Line + (Line.back() == '\t' ? "\t" : "  ");
    Edits.push_back(
        insertBefore(U, Statement->getBeginLoc(),
                     "{" + Inner + llvm::join(Before, Inner) + Inner));
    Edits.push_back(insertAfter(U, Semicolon->getLocation(),
                                (After.empty() ? "" : Inner) +
                                    llvm::join(After, Inner) + Line + "}"));
    return makeFix(FixLevel::Safe, Title, Edits);
  }

  // A statement expression leaves the call where it is in the order of events.
  std::string Type = spellAnywhere(Called.getType(), U);
  if (!Code.function() ||
      !isWithin(Code, Called, *Code.function()->getBody()) ||
      !isa<CallExpr>(Called) || !Called.isPRValue() ||
      !Called.getType()->isScalarType() || Type.empty())
    return Note{{},
                "the call is a part of a larger expression, with no place "
                "for a copy"};
  if (!After.empty())
    After.push_back(unusedName(U, "call_result") + ";");
  std::string Keep =
      After.empty() ? ""
                    : format("{0} {1} = ", Type, unusedName(U, "call_result"));
  Edits.push_back(
      insertBefore(U, Called.getBeginLoc(),
                   "__extension__({ " + llvm::join(Before, " ") + " " + Keep));
  Edits.push_back(insertAfter(U, Called.getEndLoc(),
                              "; " + llvm::join(After, " ") +
                                  (After.empty() ? "})" : " })")));
  return makeFix(FixLevel::Safe, Title, Edits);
}

/// Whether the argument is `&s->m`, of a type that an assignment copies whole.
static bool isCopyable(const Escape &Fault, const Unit &U) {
  QualType Type = Fault.Source->getType();
  const RecordDecl *Record = Type->getAsRecordDecl();
  const Expr *Lvalue = addressedLvalue(*Fault.Value);
  return Fault.Into.Kind == Holder::Argument &&
         Fault.Kind == AddressSource::PackedMember && Lvalue &&
         Lvalue->IgnoreParens() == Fault.Source && !Type->isArrayType() &&
         Type.isTriviallyCopyableType(U.context()) &&
         alignmentOf(Type, U.context()) >=
             promisedAlignment(Fault.Into.Type, U.context()) &&
         !spellAnywhere(Type, U).empty() &&
         (!Record || (!Record->hasFlexibleArrayMember() &&
                      !Type->castAs<RecordType>()->hasConstFields()));
}

static bool mayOverlap(const Escape &A, const Escape &B) {
  return A.Where.Member == B.Where.Member || isInUnion(*A.Source) ||
         isInUnion(*B.Source) || A.Source->getType()->isRecordType() ||
         B.Source->getType()->isRecordType();
}

/// Why Callee could tell one of Copies from its member, if it could.
static std::optional<Note> findObstacle(ArrayRef<Copy> Copies,
                                        const Call &Called, const Body &Code,
                                        const Body &Callee) {
  const FunctionDecl &Defined = *Callee.function();
  Interference Question;
  for (const Copy &Each : Copies)
    Question.Harmless.insert(Defined.getParamDecl(Each.Fault->Into.Index));
  for (auto [Operand, Parameter] :
       llvm::zip(Called.Arguments, Defined.parameters()))
    if (const Local *Info = Callee.get<Locals>().find(Parameter);
        Info && Info->Writes.size() == 1 && pointsElsewhere(*Operand))
      Question.Harmless.insert(Parameter);

  for (const Copy &Each : Copies) {
    Question.Member = Each.Fault->Where.Member;
    Question.CopyChanges = Each.GoesBack;
    if (const Stmt *Culprit = Question.findIn(Callee))
      return Note{Code.unit().locate(Culprit->getBeginLoc()),
                  "the callee may reach the member here too, and would not see "
                  "the copy"};
    if (Each.GoesBack && !staysPut(*Each.Fault->Source, Code, Callee, Question))
      return Note{{},
                  "the callee may change which member the copy goes back to"};
  }
  return std::nullopt;
}

FixOrRefusal copyInAndOut(const Escape &Fault, const Body &Code) {
  Unit &U = Code.unit();
  const Call &Called = Fault.Into.Called;
  const FunctionDecl *Defined = definitionRunBy(Called);
  if (!Defined || Fault.Into.Index >= Defined->getNumParams())
    return Note{
        {}, "the callee's body is not in sight, and it may keep the pointer"};
  if (llvm::any_of(Called.Arguments,
                   [&](const Expr *Operand) {
                     return Operand->HasSideEffects(U.context());
                   }) ||
      (Called.Object && Called.Object->HasSideEffects(U.context())))
    return Note{{}, "an argument has side effects, which a copy would reorder"};

  // One rewrite serves all the misaligned arguments of the call.
  Body Callee(U, *Defined);
  SmallVector<Copy> Copies;
  for (const Escape &Each : Code.get<AddressTrace>().escapes()) {
    if (Each.Into.Called.Node != Called.Node)
      continue;
    if (!isCopyable(Each, U) || Each.Into.Index >= Defined->getNumParams() ||
        llvm::any_of(Copies, [&](const Copy &Other) {
          return mayOverlap(*Other.Fault, Each);
        }))
      return Note{{},
                  "the argument is not one whole member that can be copied"};
    const ParmVarDecl &Parameter = *Defined->getParamDecl(Each.Into.Index);
    auto [Use, Culprit] = usageOfPointee(Parameter, Callee);
    if (Use == Usage::Escapes)
      return Note{U.locate(Culprit),
                  "the callee may keep or move the pointer here"};
    bool IsUnset = isUnset(Each, Code);
    if (IsUnset && !startsByAssigning(Parameter, Callee))
      return Note{{}, "the member may have no value yet to copy"};
    Copies.push_back({&Each, !IsUnset, Use == Usage::Written});
  }
  if (std::optional<Note> Obstacle = findObstacle(Copies, Called, Code, Callee))
    return *Obstacle;
  return rewrite(Copies, *Called.Node, Code);
}

} // namespace attrlint

//===- CopyArgument.cpp - Copy in, call, copy back ------------------------===//

#include "Repairs.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Locals.h"

using namespace clang;

namespace attrlint {

/// What Callee does with `*Parameter`. It escapes if the pointer is kept, moved
/// or compared, or is used to reach anything but that one object.
static Usage usageOfPointee(const ParmVarDecl &Parameter, const Body &Callee,
                            SourceLocation &Culprit) {
  const Local *Info = Callee.get<Locals>().find(&Parameter);
  Culprit = Parameter.getLocation();
  if (!Info || Info->Escapes || Info->Writes.size() != 1)
    return Usage::Escapes;
  Usage Result = Usage::Read;
  for (const DeclRefExpr *Read : Info->Reads) {
    Culprit = Read->getLocation();
    const auto *Value = dyn_cast_or_null<ImplicitCastExpr>(Callee.user(*Read));
    const Expr *Pointee = Value ? dereferenceOf(*Value, Callee) : nullptr;
    const auto *Element = dyn_cast_or_null<ArraySubscriptExpr>(Pointee);
    const Stmt *User = Value ? Callee.user(*Value) : nullptr;
    const auto *Test = dyn_cast_or_null<Expr>(User);
    bool TestsForNull =
        isa_and_nonnull<IfStmt>(User) ||
        (Test && !Pointee && isa<UnaryOperator, ImplicitCastExpr>(Test) &&
         Test->getType()->isIntegerType());
    if (TestsForNull)
      continue;
    if (!Pointee ||
        (Element && constantOf(*Element->getIdx(), Callee.context()) != 0))
      return Usage::Escapes;
    Result = std::max(Result, usageOf(*Pointee, Callee));
    if (Result == Usage::Escapes)
      break;
  }
  return Result;
}

/// The statement that is just Called, or that assigns its result to a local.
static const Expr *statementOf(const Expr &Called, const Body &Code) {
  const Expr *Whole = &Called;
  for (const Stmt *User = Code.parent(*Whole); User;
       User = Code.parent(*Whole)) {
    const auto *Assignment = dyn_cast<BinaryOperator>(User);
    bool AssignsLocal = Assignment && Assignment->getOpcode() == BO_Assign &&
                        isa<DeclRefExpr>(Assignment->getLHS()) &&
                        Code.get<Locals>().find(namedBy(*Assignment->getLHS()));
    if (AssignsLocal || isa<CastExpr, FullExpr, ParenExpr>(User)) {
      Whole = cast<Expr>(User);
      continue;
    }
    const auto *If = dyn_cast<IfStmt>(User);
    const auto *For = dyn_cast<ForStmt>(User);
    const auto *While = dyn_cast<WhileStmt>(User);
    bool IsStatement =
        (isa<CompoundStmt>(User) &&
         !isa_and_nonnull<StmtExpr>(Code.parent(*User))) ||
        isa<SwitchCase, LabelStmt>(User) ||
        (If && (If->getThen() == Whole || If->getElse() == Whole)) ||
        (For && For->getBody() == Whole) ||
        (While && While->getBody() == Whole);
    return IsStatement ? Whole : nullptr;
  }
  return nullptr;
}

/// Whether Operand points at something that cannot be a member of a record.
static bool pointsElsewhere(const Expr &Operand) {
  const Expr *Core = Operand.IgnoreParenImpCasts();
  const Expr *Lvalue =
      Core->getType()->isArrayType() ? Core : addressedLvalue(*Core);
  const auto *Name = dyn_cast_or_null<DeclRefExpr>(Lvalue);
  return isa<StringLiteral>(Core) ||
         (Name && !Name->getDecl()->getType()->isReferenceType() &&
          !Name->getType()->getBaseElementTypeUnsafe()->isRecordType());
}

namespace {

struct Copy {
  const Escape *Fault;
  bool GoesBack = false;
};

} // namespace

static FixOrRefusal rewrite(ArrayRef<Copy> Copies, const Expr &Statement,
                            Unit &U) {
  const LangOptions &Language = U.context().getLangOpts();
  std::optional<Token> Semicolon =
      Lexer::findNextToken(Statement.getEndLoc(), U.sources(), Language);
  if (!Semicolon || Semicolon->isNot(tok::semi) ||
      Statement.getBeginLoc().isMacroID())
    return Note{{}, "the call is made by a macro"};

  std::string Line = newLineAt(U, Statement.getBeginLoc());
  std::string Inner = Line + (Line.back() == '\t' ? "\t" : "  ");
  std::string Before = "{", After;
  SmallVector<std::optional<Edit>> Edits;
  for (auto [Index, Each] : llvm::enumerate(Copies)) {
    const Expr &Member = *Each.Fault->Source;
    StringRef Text = textOf(U, Member.getSourceRange());
    std::string Name = unusedName(
        U, format("aligned_{0}{1}", Each.Fault->Where.Member->getName(),
                  Index == 0 ? "" : format("_{0}", Index + 1)));
    std::string Declaration;
    llvm::raw_string_ostream OS(Declaration);
    Member.getType().getUnqualifiedType().print(
        OS, U.context().getPrintingPolicy(), Name);
    Before += format("{0}{1} = {2};", Inner, Declaration, Text);
    if (Each.GoesBack)
      After += format("{0}{1} = {2};", Inner, Text, Name);
    Edits.push_back(replace(U, Member.getSourceRange(), Name));
  }
  Edits.push_back(insertBefore(U, Statement.getBeginLoc(), Before + Inner));
  Edits.push_back(insertAfter(U, Semicolon->getLocation(), After + Line + "}"));
  return makeFix(FixLevel::Safe,
                 After.empty() ? "pass an aligned copy"
                               : "pass an aligned copy, and copy it back",
                 Edits);
}

/// Whether the argument is `&s->m`, of a type that an assignment copies whole.
static bool isCopyable(const Escape &Fault, const ASTContext &Context) {
  QualType Type = Fault.Source->getType();
  const RecordDecl *Record = Type->getAsRecordDecl();
  const Expr *Lvalue = addressedLvalue(*Fault.Value);
  return Fault.Kind == AddressSource::PackedMember && Lvalue &&
         Lvalue->IgnoreParens() == Fault.Source && !Type->isArrayType() &&
         Type.isTriviallyCopyableType(Context) && !Type->isAtomicType() &&
         (!Record ||
          (Record->getDeclName() || Record->getTypedefNameForAnonDecl())) &&
         (!Record || !Record->hasFlexibleArrayMember());
}

FixOrRefusal copyInAndOut(const Escape &Fault, const Body &Code) {
  Unit &U = Code.unit();
  const Call &Called = Fault.Into.Called;
  const FunctionDecl *Defined = nullptr;
  if (!Called.Callee || !Called.Callee->hasBody(Defined) ||
      isVirtual(*Defined) || Defined->isWeak() ||
      Fault.Into.Index >= Defined->getNumParams())
    return Note{
        {}, "the callee's body is not in sight, and it may keep the pointer"};
  const Expr *Statement = statementOf(*Called.Node, Code);
  if (!Statement)
    return Note{{},
                "the call is a part of a larger expression, with no place "
                "for a copy"};
  if (llvm::any_of(Called.Arguments,
                   [&](const Expr *Operand) {
                     return Operand->HasSideEffects(U.context());
                   }) ||
      (Called.Object && Called.Object->HasSideEffects(U.context())))
    return Note{{}, "an argument has side effects, which a copy would reorder"};

  // One rewrite serves all the misaligned arguments of the call.
  Body Callee(U, *Defined);
  SmallVector<Copy> Copies;
  Interference Question;
  for (const Escape &Each : Code.get<AddressTrace>().escapes()) {
    if (Each.Into.Called.Node != Called.Node)
      continue;
    if (Each.Into.Kind != Holder::Argument || !isCopyable(Each, U.context()) ||
        Each.Into.Index >= Defined->getNumParams() ||
        llvm::any_of(Copies, [&](const Copy &Other) {
          return Other.Fault->Where.Member == Each.Where.Member ||
                 Other.Fault->Where.Member->getParent()->isUnion() ||
                 Other.Fault->Source->getType()->isRecordType() ||
                 Each.Source->getType()->isRecordType();
        }))
      return Note{{}, "the callee gets more than one whole member to itself"};
    const ParmVarDecl &Parameter = *Defined->getParamDecl(Each.Into.Index);
    SourceLocation Culprit;
    Usage Use = usageOfPointee(Parameter, Callee, Culprit);
    if (Use == Usage::Escapes)
      return Note{U.locate(Culprit),
                  "the callee may keep or move the pointer here"};
    Copies.push_back({&Each, Use == Usage::Written});
    Question.Harmless.insert(&Parameter);
  }
  for (auto [Operand, Parameter] :
       llvm::zip(Called.Arguments, Defined->parameters()))
    if (const Local *Info = Callee.get<Locals>().find(Parameter);
        Info && Info->Writes.size() == 1 && pointsElsewhere(*Operand))
      Question.Harmless.insert(Parameter);

  for (const Copy &Each : Copies) {
    Question.Member = Each.Fault->Where.Member;
    Question.CopyChanges = Each.GoesBack;
    if (const Stmt *Culprit = Question.findIn(Callee))
      return Note{U.locate(Culprit->getBeginLoc()),
                  "the callee may reach the member here too, and would not see "
                  "the copy"};
  }
  return rewrite(Copies, *Statement, U);
}

} // namespace attrlint

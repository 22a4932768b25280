//===- Positions.cpp - Code that relies on where fields lie ---------------===//

#include "Inspection.h"
#include "Structs.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Constants.h"
#include "attrlint/Analysis/FormatFunctions.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Syntax.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace attrlint {

namespace {

/// The types that an expression takes the size or an offset of.
struct Measures {
  bool empty() const { return Sized.empty() && Offset.empty(); }
  llvm::SmallSetVector<QualType, 2> Sized, Offset;
};

/// By the constant's value, since each of a long chain may name the one before.
struct MeasuresOfConstants {
  explicit MeasuresOfConstants(Unit &) {}
  std::map<const Expr *, Measures> Known;
};

} // namespace

/// What E is defined as, if it names an enumerator or an integer constant.
static const Expr *valueOfConstant(const Expr &E) {
  if (const auto *Enumerator = asName<EnumConstantDecl>(&E))
    return Enumerator->getInitExpr();
  const auto *Variable = asName<VarDecl>(&E);
  const Expr *Value = Variable && !isa<ParmVarDecl>(Variable) &&
                              Variable->getType().isConstQualified()
                          ? Variable->getAnyInitializer()
                          : nullptr;
  return Value && constantOf(*Value, Variable->getASTContext()) ? Value
                                                                : nullptr;
}

/// Looks through arithmetic and named constants.
static void findMeasured(const Expr &E, Measures &Found, Unit &U) {
  const Expr *Core = E.IgnoreParenCasts();

  const auto *Member = dyn_cast_or_null<MemberExpr>(addressedLvalue(*Core));
  const auto *Binary = dyn_cast<BinaryOperator>(Core);
  if (const Expr *Value = valueOfConstant(*Core)) {
    auto [Own, IsNew] = U.get<MeasuresOfConstants>().Known.try_emplace(Value);
    if (IsNew)
      findMeasured(*Value, Own->second, U);
    Found.Sized.insert_range(Own->second.Sized);
    Found.Offset.insert_range(Own->second.Offset);
  } else if (Binary && !Binary->isComparisonOp() && !Binary->isLogicalOp()) {
    // The length of an array does not depend on the size of its elements.
    if (Binary->getOpcode() == BO_Div &&
        isa<UnaryExprOrTypeTraitExpr>(Binary->getRHS()->IgnoreParenCasts()) &&
        cast<UnaryExprOrTypeTraitExpr>(Binary->getRHS()->IgnoreParenCasts())
            ->getTypeOfArgument()
            ->isRecordType())
      return;
    findMeasured(*Binary->getLHS(), Found, U);
    findMeasured(*Binary->getRHS(), Found, U);
  } else if (QualType Type = sizedType(Core); !Type.isNull()) {
    Found.Sized.insert(Type);
  } else if (const auto *Of = dyn_cast<OffsetOfExpr>(Core)) {
    Found.Offset.insert(Of->getTypeSourceInfo()->getType());
  } else if (Member &&
             isa<IntegerLiteral>(Member->getBase()->IgnoreParenCasts())) {
    Found.Offset.insert(withoutPointer(Member->getBase()->getType()));
  }
}

/// The field whose address Pointer is, or null.
static const FieldDecl *addressedField(const Expr &Pointer) {
  const Expr *Lvalue = objectBehind(*Pointer.IgnoreParenCasts());
  const auto *Member =
      dyn_cast_or_null<MemberExpr>(Lvalue ? Lvalue->IgnoreParens() : nullptr);
  return Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
}

/// `(&p->x)[1]` is the field after x.
static void examineStep(const Expr &Pointer, const Expr &Distance, Unit &U) {
  const FieldDecl *Field = addressedField(Pointer);
  if (Field && !Field->getType()->isArrayType() &&
      Pointer.IgnoreParens() == Pointer.IgnoreParenCasts() &&
      constantOf(Distance, U.context()) != 0)
    U.get<Structs>().add(Field->getParent(), Hazard::Blocks,
                         Pointer.getExprLoc(),
                         "this steps from one field to the next");
}

/// The number of an ioctl holds the size of what the kernel reads.
static void examineShift(const BinaryOperator &Shift, Unit &U) {
  QualType Sized = sizedType(Shift.getLHS()->IgnoreParenCasts());
  if (!Sized.isNull() && constantOf(*Shift.getRHS(), U.context()) == 16)
    U.get<Structs>().spread(Sized, Hazard::Silences, Shift.getOperatorLoc(),
                            "its size is part of a request's number");
}

static void examineOperator(Unit &U, const BinaryOperator &Operator) {
  auto &All = U.get<Structs>();
  const Expr &Left = *Operator.getLHS(), &Right = *Operator.getRHS();
  if (Operator.getType()->isPointerType())
    return examineStep(Left, Right, U);
  if (Operator.getOpcode() == BO_Shl)
    return examineShift(Operator, U);
  if (Operator.getOpcode() == BO_Add)
    return;
  SourceLocation Loc = Operator.getOperatorLoc();
  if (const FieldDecl *Field =
          Operator.isEqualityOp() ? nullptr : addressedField(Left);
      Field && addressedField(Right))
    All.add(Field->getParent(), Hazard::Blocks, Loc,
            "this relies on where two fields lie");

  Measures Found;
  findMeasured(Left, Found, U);
  bool LeftMeasures = !Found.empty();
  findMeasured(Right, Found, U);
  if (!Operator.isComparisonOp() && LeftMeasures)
    for (QualType Type : Found.Offset)
      All.spread(Type, Hazard::Blocks, Loc,
                 "this measures a range of its fields");
  Found.Sized.insert_range(Found.Offset);
  if (Operator.isComparisonOp())
    for (QualType Type : Found.Sized)
      if (!All.heldIn(Type).empty() && constantOf(Operator, U.context()))
        All.spread(Type, Hazard::Blocks, Loc,
                   "this asserts its size or an offset");
}

/// `memset(&p->first, 0, n)`, where n may pass the end of that field.
static void examineRange(const Call &Called, const Expr &Size, Unit &U) {
  Measures Found;
  findMeasured(Size, Found, U);
  std::optional<int64_t> Bytes = constantOf(Size, U.context());
  bool IsBlockCall = libraryName(*Called.Callee).starts_with("mem") ||
                     libraryName(*Called.Callee).ends_with("bzero");
  for (auto [Index, Operand] : llvm::enumerate(Called.Arguments)) {
    const FieldDecl *Field = addressedField(*Operand);
    QualType Type = Called.parameterType(Index);
    if (!Field || Type.isNull() || promisedAlignment(Type, U.context()) != 1 ||
        (Field->getType()->isArrayType() &&
         !isa_and_nonnull<FieldDecl>(Field->getNextDeclInContext())))
      continue;
    bool Overruns =
        Bytes ? uint64_t(*Bytes) > sizeOf(Field->getType(), U.context()) &&
                    (IsBlockCall || !Found.empty())
              : IsBlockCall && !Field->getType()->isArrayType();
    if (Overruns)
      U.get<Structs>().add(Field->getParent(), Hazard::Blocks,
                           Operand->getExprLoc(),
                           "this covers a range of its fields");
  }
}

/// A Type goes into or comes out of Callee.
static void examineExchange(QualType Type, const FunctionDecl &Callee,
                            SourceLocation Loc, Unit &U) {
  auto &All = U.get<Structs>();
  ArrayRef<const RecordDecl *> Held = All.heldIn(Type);
  if (Held.empty() || Callee.hasBody() || isVirtual(Callee) ||
      Callee.isImplicit() || Callee.isTemplateInstantiation())
    return;
  for (const RecordDecl *Record : Held) {
    if (All.isImmovable(*Record))
      continue;
    // Whoever defines the callee must have a copy of such a definition.
    if (U.isInMainFile(Record->getLocation()))
      All.add(Record, Hazard::Blocks, Loc,
              "it is passed to a function that another file defines");
    else if (All.isSettled(*Record))
      U.noteRelevant(Loc);
    else
      U.record(OutgoingCall{All.idOf(*Record), U.get<Functions>().refTo(Callee),
                            U.locate(Loc)});
  }
}

static void examineCall(Unit &U, const CallExpr &Node) {
  std::optional<Call> Called = asCall(Node);
  const FunctionDecl *Callee = Called->Callee;
  if (!Callee || Node.isInstantiationDependent())
    return;
  auto &All = U.get<Structs>();
  bool HasField = llvm::any_of(Called->Arguments, [&](const Expr *Operand) {
    const FieldDecl *Field = Operand->getType()->isPointerType()
                                 ? addressedField(*Operand)
                                 : nullptr;
    return Field && All.isFollowed(Field->getParent());
  });
  for (auto [Index, Operand] : llvm::enumerate(Called->Arguments)) {
    if (HasField && Operand->getType()->isIntegerType() &&
        !(Index == 1 && libraryName(*Callee) == "memset"))
      examineRange(*Called, *Operand, U);
    QualType Type = withoutPointer(Operand->getType());
    if (Callee->getBuiltinID() != 0 || All.heldIn(Type).empty())
      continue;
    if (Index >= Callee->getNumParams() && knownFormatUses(*Callee).empty() &&
        !Callee->hasBody())
      All.spread(Type,
                 libraryName(*Callee) == "ioctl" ? Hazard::Silences
                                                 : Hazard::Blocks,
                 Operand->getExprLoc(),
                 "it is passed to a function that has no type for it");
    examineExchange(Type, *Callee, Operand->getExprLoc(), U);
  }
  examineExchange(withoutPointer(Callee->getReturnType()), *Callee,
                  Node.getExprLoc(), U);
}

static void examineComparison(Unit &U, const FunctionDecl &Operator) {
  if (Operator.getOverloadedOperator() == OO_Spaceship &&
      Operator.getNumParams() != 0)
    U.get<Structs>().add(
        withoutPointer(Operator.getParamDecl(0)->getType())->getAsRecordDecl(),
        Hazard::Blocks, Operator.getLocation(),
        "this compares the fields in their order");
}

static void examineGuide(Unit &U, const CXXDeductionGuideDecl &Guide) {
  const auto *Class =
      dyn_cast<CXXRecordDecl>(Guide.getDeducedTemplate()->getTemplatedDecl());
  if (Class && Class->hasDefinition() && Class->isAggregate())
    U.record(Hazard{U.get<Structs>().idOf(*Class),
                    Hazard::Blocks,
                    {U.locate(Guide.getLocation()),
                     "this guide takes the fields by position"}});
}

namespace {

AST_MATCHER(BinaryOperator, comparesOrMeasures) {
  return (Node.isComparisonOp() || Node.isAdditiveOp() ||
          Node.getOpcode() == BO_Shl) &&
         !Node.isInstantiationDependent();
}

} // namespace

void findPositionUses(Inspection &I) {
  I.onCommonMatch<BinaryOperator>(binaryOperator(comparesOrMeasures()),
                                  examineOperator);
  I.onCommonMatch<ArraySubscriptExpr>(
      arraySubscriptExpr(), [](Unit &U, const ArraySubscriptExpr &Element) {
        examineStep(*Element.getBase(), *Element.getIdx(), U);
      });
  I.onCommonMatch<CallExpr>(callExpr(), examineCall);
  if (!I.unit().context().getLangOpts().CPlusPlus)
    return;
  I.onMatch<FunctionDecl>(functionDecl(isDefaulted()), examineComparison);
  I.onMatch<CXXDeductionGuideDecl>(cxxDeductionGuideDecl(unless(isImplicit())),
                                   examineGuide);
}

} // namespace attrlint

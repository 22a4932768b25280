//===- AddressValues.cpp - The addresses that expressions hold ------------===//

#include "AddressValues.h"
#include "AddressExcuses.h"
#include "AddressSources.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Allocators.h"
#include "attrlint/Analysis/Constants.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Sinks.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace attrlint {

static Addresses unknown() { return {Address()}; }

static Addresses either(Addresses Set, const Addresses &Other) {
  for (const Address &Each : Other)
    include(Set, Each);
  return Set;
}

static Addresses shifted(Addresses Set, Displacement Distance) {
  for (Address &Each : Set)
    if (Each.From != Address::Unknown)
      Each.Moved = Each.Moved + Distance;
  return Set;
}

bool carriesAddress(QualType Type, const ASTContext &Context) {
  if (Type->isPointerType())
    return !Type->isFunctionPointerType() &&
           promisedAlignment(Type.getCanonicalType(), Context) == 1;
  if (!Type->isIntegerType() || Type->isEnumeralType() ||
      sizeOf(Type, Context) != sizeOf(Context.VoidPtrTy, Context))
    return false;
  // Following every size and count would find nothing, slowly.
  const auto *Named = Type->getAs<TypedefType>();
  StringRef Name = Named ? Named->getDecl()->getName() : "";
  return Name == "intptr_t" ||
         (Type->isUnsignedIntegerType() && Name != "size_t");
}

static bool isCastFromPointer(const Write &W) {
  return W.Value && W.Value->IgnoreParenCasts()->getType()->isPointerType();
}

AddressValues::AddressValues(const Body &Code)
    : Code(Code), Context(Code.context()), Variables(Code.get<Locals>()) {
  SmallVector<const Write *> Writes;
  for (const auto &[Variable, Info] : Variables.all())
    if (!Info.Escapes && (Variable->getType()->isPointerType() ||
                          carriesAddress(Variable->getType(), Context) ||
                          llvm::any_of(Info.Writes, isCastFromPointer)))
      for (const Write &W : Info.Writes)
        Writes.push_back(&W);

  // First find the variables that matter, since only those need control flow.
  // Until a variable is among them it reads as unknown, so values start afresh
  // each time that they grow.
  for (bool Changed = true; Changed;) {
    Changed = false;
    size_t Before = Tracked.size();
    for (const Write *W : Writes) {
      Addresses Value = written(*W);
      if (isKnown(Value))
        Tracked.insert(W->Variable);
      for (const Address &Each : Value)
        Changed |= include(Written[W], Each);
    }
    if (Tracked.size() != Before)
      Written.clear();
    Changed &= !Tracked.empty();
  }
}

Addresses AddressValues::written(const Write &W) {
  QualType Type = W.Variable->getType();
  switch (W.How) {
  case Write::Entry:
    if (carriesAddress(Type, Context))
      return {{Address::Parameter,
               cast<ParmVarDecl>(W.Variable)->getFunctionScopeIndex()}};
    return unknown();
  case Write::Step:
    return stepped(*cast<Expr>(W.Node));
  case Write::OutArgument:
  case Write::Assignment:
    break;
  }
  Addresses Value = W.Value ? valueOf(*W.Value) : storedBy(*W.Node);
  // A callee may hold its parameter in any type, and test it before the access.
  for (Address &Each : Value)
    if (Each.From == Address::Source || Each.From == Address::Result)
      Each.Checked = std::max(Each.Checked, promiseOf(*W.Variable));
  return Value;
}

Addresses AddressValues::storedBy(const Stmt &Node) {
  if (std::optional<Call> Called = asCall(Node))
    if (auto Block = allocationOf(*Called, Code); Block && Block->IsStored)
      return allocated(*Called->Node, Block->Alignment);
  return unknown();
}

uint64_t AddressValues::promiseOf(const VarDecl &Variable) {
  uint64_t Promise = promisedAlignment(Variable.getType(), Context);
  const Local *Info = Variables.find(&Variable);
  if (Promise == 1 || !Info || Info->Escapes || Info->Reads.empty())
    return Promise;
  auto IsHarmless = [&](const DeclRefExpr *Read) {
    return ignoresAlignment(*Read, Code);
  };
  return llvm::all_of(Info->Reads, IsHarmless) ? 1 : Promise;
}

Addresses AddressValues::startAt(const Origin &Start, Displacement Moved) {
  auto [Known, IsNew] = OriginIndices.try_emplace(Start.Node, Origins.size());
  if (IsNew)
    Origins.push_back(Start);
  return {{Address::Source, Known->second, Moved}};
}

Addresses AddressValues::allocated(const Expr &Node, uint64_t Alignment) {
  if (Alignment == 0)
    return unknown();
  return startAt({AddressSource::Storage, &Node, {}, Alignment});
}

Addresses AddressValues::untracked(const Expr &E) {
  if (!isLoosePointer(E.getType(), Context))
    return unknown();
  return startAt({AddressSource::LoosePointee,
                  &E,
                  {},
                  promisedAlignment(E.getType(), Context)});
}

unsigned AddressValues::indexOf(const Call &Called) {
  auto [Known, IsNew] = CallIndices.try_emplace(Called.Node, Calls.size());
  if (IsNew)
    Calls.push_back(Called);
  return Known->second;
}

Addresses AddressValues::load(const Expr &Lvalue) {
  const Expr *Core = Lvalue.IgnoreParens();
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Core))
    return either(load(*Choice->getLHS()), load(*Choice->getRHS()));
  if (isa<BinaryOperator>(Core) ||
      (isa<UnaryOperator>(Core) && cast<UnaryOperator>(Core)->isPrefix()))
    return valueOf(*Core);
  const auto *Read = dyn_cast<DeclRefExpr>(Core);
  if (!Read || !Tracked.contains(Read->getDecl())) {
    // A local's own writes say more than its type.
    bool IsLocal = Read && !isa<ParmVarDecl>(Read->getDecl()) &&
                   Variables.find(Read->getDecl());
    return IsLocal ? unknown() : untracked(*Core);
  }
  auto Seen = Variables.reaching(*Read);
  Addresses Value = Seen.empty() ? unknown() : Addresses();
  for (const Write *W : Seen)
    if (auto Found = Written.find(W); Found != Written.end())
      Value = either(std::move(Value), Found->second);
  return Value;
}

static int64_t strideOf(QualType Type, const ASTContext &Context) {
  return Type->isPointerType()
             ? std::max<int64_t>(
                   int64_t(sizeOf(Type->getPointeeType(), Context)), 1)
             : 1;
}

Addresses AddressValues::moved(const Expr &Base, const Expr &Distance,
                               int Sign) {
  Addresses Value = Base.isGLValue() ? load(Base) : valueOf(Base);
  if (!isKnown(Value))
    return Value;
  // container_of leads to a record whose alignment we know nothing about.
  if (Sign < 0 && isa<OffsetOfExpr>(Distance.IgnoreParenCasts()))
    return unknown();
  return shifted(std::move(Value),
                 congruenceOf(Distance, Code) *
                     (Sign * strideOf(Base.getType(), Context)));
}

Addresses AddressValues::stepped(const Expr &Step) {
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Step))
    return shifted(load(*Unary->getSubExpr()),
                   {(Unary->isIncrementOp() ? 1 : -1) *
                    strideOf(Step.getType(), Context)});
  const auto &Binary = cast<BinaryOperator>(Step);
  if (Binary.getOpcode() != BO_AddAssign && Binary.getOpcode() != BO_SubAssign)
    return unknown();
  return moved(*Binary.getLHS(), *Binary.getRHS(),
               Binary.getOpcode() == BO_AddAssign ? 1 : -1);
}

Addresses AddressValues::valueOfOperator(const BinaryOperator &Operator) {
  const Expr &Left = *Operator.getLHS(), &Right = *Operator.getRHS();
  bool IsPointer = Operator.getType()->isPointerType();
  switch (Operator.getOpcode()) {
  case BO_Comma:
    return valueOf(Right);
  case BO_Assign:
    // The store is judged by itself.
    return promisedAlignment(Left.getType(), Context) > 1 ? unknown()
                                                          : valueOf(Right);
  case BO_Sub:
    return Right.getType()->isPointerType() ? unknown()
                                            : moved(Left, Right, -1);
  case BO_Add:
    if (!IsPointer)
      if (Addresses Value = moved(Left, Right, 1); isKnown(Value))
        return Value;
    return Left.getType()->isPointerType() ? moved(Left, Right, 1)
                                           : moved(Right, Left, 1);
  default:
    return Operator.isCompoundAssignmentOp() ? stepped(Operator) : unknown();
  }
}

Addresses AddressValues::valueOfCast(const CastExpr &Cast) {
  const Expr &Operand = *Cast.getSubExpr();
  switch (Cast.getCastKind()) {
  case CK_LValueToRValue:
    return load(Operand);
  case CK_ArrayToPointerDecay:
    return addressOf(Operand);
  case CK_NullToPointer:
    return {};
  case CK_NoOp:
  case CK_BitCast:
  case CK_PointerToIntegral:
  case CK_IntegralToPointer:
  case CK_IntegralCast:
  case CK_AddressSpaceConversion:
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
    return valueOf(Operand);
  default:
    return unknown();
  }
}

Addresses AddressValues::valueOfCall(const Call &Called) {
  Unit &U = Code.unit();
  if (!Called.Callee || isVirtual(*Called.Callee) || isByteHelper(Called, U))
    return untracked(*Called.Node);
  if (Called.Node->getType()->isPointerType()) {
    if (std::optional<Allocation> Block = allocationOf(Called, Code))
      return allocated(*Called.Node, Block->Alignment);
    if (Called.Arguments.size() == 1 &&
        libraryName(*Called.Callee) == "addressof")
      return addressOf(*Called.Arguments.front());
  }
  if (!carriesAddress(Called.Node->getType(), Context) ||
      U.get<Functions>().isLibrary(*Called.Callee))
    return untracked(*Called.Node);
  return {{Address::Result, indexOf(Called)}};
}

Addresses AddressValues::valueOf(const Expr &E) {
  const Expr *Core = E.IgnoreParens();
  if (Core->getType().isNull() ||
      !(Core->getType()->isPointerType() || Core->getType()->isIntegerType()))
    return unknown();
  if (const auto *Cast = dyn_cast<CastExpr>(Core))
    return valueOfCast(*Cast);
  if (const auto *Binary = dyn_cast<BinaryOperator>(Core))
    return valueOfOperator(*Binary);
  if (const auto *Unary = dyn_cast<UnaryOperator>(Core)) {
    if (Unary->getOpcode() == UO_AddrOf)
      return addressOf(*Unary->getSubExpr());
    if (Unary->isPostfix())
      return load(*Unary->getSubExpr());
    return Unary->isPrefix() ? stepped(*Unary) : unknown();
  }
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(Core)) {
    if (std::optional<int64_t> Truth = constantOf(*Choice->getCond(), Context))
      return valueOf(
          *(*Truth ? Choice->getTrueExpr() : Choice->getFalseExpr()));
    return either(valueOf(*Choice->getTrueExpr()),
                  valueOf(*Choice->getFalseExpr()));
  }
  if (isa<CallExpr>(Core))
    if (std::optional<Call> Called = asCall(*Core))
      return valueOfCall(*Called);
  if (const auto *New = dyn_cast<CXXNewExpr>(Core);
      New && isByte(New->getAllocatedType()) &&
      isPlainNew(New->getOperatorNew()))
    return allocated(*New, mallocAlignment(Context));

  const Expr *Inner = nullptr;
  if (const auto *Full = dyn_cast<FullExpr>(Core))
    Inner = Full->getSubExpr();
  else if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(Core))
    Inner = Opaque->getSourceExpr();
  else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Core))
    Inner = Default->getExpr();
  else if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(Core))
    Inner = Temporary->getSubExpr();
  else if (const auto *List = dyn_cast<InitListExpr>(Core))
    Inner = List->getNumInits() == 1 ? List->getInit(0) : nullptr;
  else if (const auto *Block = dyn_cast<StmtExpr>(Core))
    Inner = dyn_cast_or_null<Expr>(Block->getSubStmt()->body_back());
  return Inner ? valueOf(*Inner) : unknown();
}

Addresses AddressValues::addressOf(const Expr &Lvalue) {
  const Expr *Core = Lvalue.IgnoreParens();
  if (const auto *Full = dyn_cast<FullExpr>(Core))
    return addressOf(*Full->getSubExpr());
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Core))
    return addressOf(*Default->getExpr());
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Core))
    return either(addressOf(*Choice->getLHS()), addressOf(*Choice->getRHS()));
  if (const Expr *Operand = forwardedOperand(*Core))
    return addressOf(*Operand);
  if (const auto *Cast = dyn_cast<CastExpr>(Core);
      Cast && (Cast->getCastKind() == CK_LValueBitCast ||
               Cast->getCastKind() == CK_NoOp))
    return addressOf(*Cast->getSubExpr());

  Place Where = placeOf(*Core, Code);
  if (Where.Packed)
    followPadding(Where, Code);
  uint64_t Alignment = llvm::MinAlign(Where.BaseAlignment, Where.Path.Stride);
  if (Where.Packed)
    return startAt({AddressSource::PackedMember, Core, Where, Alignment},
                   Where.Index);
  if ((Where.Member || Where.Object) && isLoose(Core->getType(), Context))
    return startAt({AddressSource::LoosePointee, Core, Where, Alignment});
  if (Where.Pointer)
    if (Addresses Base = valueOf(*Where.Pointer); isKnown(Base))
      return shifted(std::move(Base), Where.Path + Where.Index);
  if (Where.IsInBytes)
    return startAt({AddressSource::Storage, Core, Where, Alignment},
                   Where.Index);
  return unknown();
}

} // namespace attrlint

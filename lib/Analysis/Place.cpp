//===- Place.cpp - Where an lvalue lies -----------------------------------===//

#include "attrlint/Analysis/Place.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Constants.h"
#include "attrlint/Analysis/Locals.h"
#include "attrlint/Analysis/Syntax.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace attrlint {

static Displacement congruenceOf(const Expr &Integer, const Body &Code,
                                 unsigned Depth);

/// Covers every value that a local such as a loop counter ever has.
static Displacement congruenceOfLocal(const Local &Variable, const Body &Code,
                                      unsigned Depth) {
  std::optional<Displacement> Assigned;
  uint64_t Stride = Variable.Escapes ? 1 : 0;
  for (const Write &W : Variable.Writes) {
    const auto *Step = dyn_cast_or_null<CompoundAssignOperator>(W.Node);
    if (W.Value) {
      Displacement Value = congruenceOf(*W.Value, Code, Depth);
      (Assigned ? *Assigned : Assigned.emplace(Value)).include(Value);
    } else if (Step && llvm::is_contained({BO_AddAssign, BO_SubAssign},
                                          Step->getOpcode())) {
      Stride = congruenceOf(*Step->getRHS(), Code, Depth).alignmentFrom(Stride);
    } else {
      Stride = 1;
    }
  }
  return Assigned.value_or(Displacement::multipleOf(1)) +
         Displacement::multipleOf(Stride);
}

static Displacement congruenceOf(const Expr &Integer, const Body &Code,
                                 unsigned Depth) {
  const Displacement Unknown = Displacement::multipleOf(1);
  if (std::optional<int64_t> Value = constantOf(Integer, Code.context()))
    return {*Value};
  if (Depth-- == 0)
    return Unknown;
  const Expr *Core = Integer.IgnoreParenCasts();
  if (const ValueDecl *Named = asName(Core)) {
    const Local *Variable = Code.get<Locals>().find(Named);
    constexpr size_t MostWrites = 4;
    return Variable && Variable->Writes.size() <= MostWrites
               ? congruenceOfLocal(*Variable, Code, Depth)
               : Unknown;
  }
  const auto *Binary = dyn_cast<BinaryOperator>(Core);
  if (!Binary ||
      !(Binary->isAdditiveOp() ||
        llvm::is_contained({BO_Mul, BO_Shl, BO_And}, Binary->getOpcode())))
    return Unknown;
  Displacement Left = congruenceOf(*Binary->getLHS(), Code, Depth);
  Displacement Right = congruenceOf(*Binary->getRHS(), Code, Depth);
  if (Binary->isAdditiveOp())
    return Left + (Right * (Binary->getOpcode() == BO_Sub ? -1 : 1));
  if (Binary->getOpcode() != BO_Shl && Left.Stride == 0)
    std::swap(Left, Right);
  if (Right.Stride != 0)
    return Unknown;
  if (Binary->getOpcode() == BO_And)
    return Displacement::multipleOf(Right.Offset);
  return Left * (Binary->getOpcode() == BO_Mul
                     ? Right.Offset
                     : int64_t(uint64_t(1) << (Right.Offset & 63)));
}

Displacement congruenceOf(const Expr &Integer, const Body &Code) {
  return congruenceOf(Integer, Code, /*Depth=*/3);
}

static void subscript(Place &Result, const Expr &Index, QualType Element,
                      const Body &Code) {
  Displacement Step =
      congruenceOf(Index, Code) * int64_t(sizeOf(Element, Code.context()));
  Displacement &Part = isByte(Element) ? Result.Index : Result.Path;
  Part = Part + Step;
  Result.IsElement = true;
}

static Place placeAt(const Expr &Pointer, const Body &Code) {
  if (const Expr *Lvalue = addressedLvalue(Pointer))
    return placeOf(*Lvalue, Code);
  Place Result{.Pointer = &Pointer,
               .BaseAlignment =
                   promisedAlignment(Pointer.getType(), Code.context())};
  const Expr *Core = Pointer.IgnoreParenCasts();
  const auto *Sum = asBinary(Pointer.IgnoreParens(), BO_Add);
  if (Core->getType()->isIntegerType()) {
    // Hardware at a fixed address.
    constexpr uint64_t Ample = uint64_t(1) << 32;
    if (std::optional<int64_t> Address = constantOf(*Core, Code.context()))
      Result.BaseAlignment = llvm::MinAlign(*Address, Ample);
  } else if (Sum && addressedLvalue(*Sum->getLHS())) {
    // `(table + i)->member` is as aligned as `table[i].member`.
    Place Element = placeAt(*Sum->getLHS(), Code);
    subscript(Element, *Sum->getRHS(), Pointer.getType()->getPointeeType(),
              Code);
    if (!Element.Packed)
      Result.BaseAlignment =
          std::max(Result.BaseAlignment,
                   Element.Path.alignmentFrom(Element.BaseAlignment));
  }
  return Result;
}

static Place placeOfMember(const MemberExpr &Access, const FieldDecl &Field,
                           const Body &Code) {
  Place Result = Access.isArrow() ? placeAt(*Access.getBase(), Code)
                                  : placeOf(*Access.getBase(), Code);
  uint64_t Offset = offsetOf(Field);
  Result.Path = Result.Path + Displacement{int64_t(Offset)};
  Result.Member = &Field;
  Result.IsElement = false;
  if (uint64_t Packing = packingOf(Field);
      Packing != 0 && (!Result.Packed || Packing < packingOf(*Result.Packed))) {
    Result.Packed = &Field;
    Result.OffsetInPacked = 0;
  }
  if (Result.Packed)
    Result.OffsetInPacked += Offset;
  return Result;
}

static Place placeOfBase(const CastExpr &Cast, const Body &Code) {
  Place Result = placeOf(*Cast.getSubExpr(), Code);
  const CXXRecordDecl *Derived =
      Cast.getSubExpr()->getType()->getAsCXXRecordDecl();
  for (const CXXBaseSpecifier *Step : Cast.path()) {
    const CXXRecordDecl *Base = Step->getType()->getAsCXXRecordDecl();
    if (Step->isVirtual() || !hasLayout(*Derived))
      return {.BaseAlignment = alignmentOf(Cast.getType(), Code.context())};
    Result.Path = Result.Path + Displacement{Code.context()
                                                 .getASTRecordLayout(Derived)
                                                 .getBaseClassOffset(Base)
                                                 .getQuantity()};
    Derived = Base;
  }
  return Result;
}

static Place placeOfObject(const VarDecl &Object) {
  return {.Object = &Object,
          .BaseAlignment = std::max<uint64_t>(
              alignmentOf(Object.getType(), Object.getASTContext()),
              Object.getMostRecentDecl()->getMaxAlignment() / CHAR_BIT)};
}

static Place locate(const Expr &Lvalue, const Body &Code) {
  const ASTContext &Context = Code.context();
  const Expr *Core = Lvalue.IgnoreParens();
  if (const auto *Access = dyn_cast<MemberExpr>(Core)) {
    const auto *Field = dyn_cast<FieldDecl>(Access->getMemberDecl());
    if (Field && !Field->getType()->isReferenceType() &&
        hasLayout(*Field->getParent()))
      return placeOfMember(*Access, *Field, Code);
    if (const auto *Static = dyn_cast<VarDecl>(Access->getMemberDecl());
        Static && !Static->getType()->isReferenceType())
      return placeOfObject(*Static);
  } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Core);
             Element && Element->getBase()->getType()->isPointerType()) {
    Place Result = placeAt(*Element->getBase(), Code);
    subscript(Result, *Element->getIdx(), Core->getType(), Code);
    return Result;
  } else if (const Expr *Pointer = operandOf(Core, UO_Deref)) {
    return placeAt(*Pointer, Code);
  } else if (const auto *Cast = dyn_cast<CastExpr>(Core)) {
    if (Cast->getCastKind() == CK_NoOp)
      return placeOf(*Cast->getSubExpr(), Code);
    if (Cast->getCastKind() == CK_DerivedToBase ||
        Cast->getCastKind() == CK_UncheckedDerivedToBase)
      return placeOfBase(*Cast, Code);
  } else if (const auto *Name = dyn_cast<DeclRefExpr>(Core)) {
    if (const auto *Binding = dyn_cast<BindingDecl>(Name->getDecl());
        Binding && Binding->getBinding())
      return placeOf(*Binding->getBinding(), Code);
    const auto *Object = dyn_cast<VarDecl>(Name->getDecl());
    if (Object && !Object->getType()->isReferenceType())
      return placeOfObject(*Object);
  }
  return {.BaseAlignment = alignmentOf(Core->getType(), Context)};
}

Place placeOf(const Expr &Lvalue, const Body &Code) {
  Place Result = locate(Lvalue, Code);
  QualType Type = Lvalue.getType();
  if (Type->isArrayType() && (Result.Object || Result.Member))
    Result.IsInBytes = isByte(Code.context().getBaseElementType(Type));
  return Result;
}

} // namespace attrlint

//===- Conversions.cpp - Where a struct is seen as bytes ------------------===//

#include "Fates.h"
#include "Inspection.h"
#include "Structs.h"
#include "attrlint/Analysis/Constants.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Locals.h"
#include "attrlint/Analysis/Syntax.h"
#include "attrlint/Core/Text.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace attrlint {

namespace {

class ConversionFinder {
public:
  explicit ConversionFinder(const Body &Code)
      : Code(Code), U(Code.unit()), All(U.get<Structs>()) {}

  void findAll() {
    for (const Stmt *Node : Code.nodes())
      if (const auto *Cast = dyn_cast<CastExpr>(Node))
        examine(*Cast);
    if (!Code.function())
      return;
    for (const ParmVarDecl *Parameter : Code.function()->parameters())
      if (Parameter->getType()->isVoidPointerType())
        for (Fate &Each : fatesOf(*Parameter, Code))
          U.record(ParameterFate{U.get<Functions>().refTo(*Code.function()),
                                 Parameter->getFunctionScopeIndex(),
                                 std::move(Each)});
  }

private:
  /// Pins the first fields, if Outer starts with an Inner.
  bool startsWith(QualType Outer, QualType Inner, const Expr &Where) {
    Outer = U.context().getBaseElementType(Outer);
    if (U.context().hasSameUnqualifiedType(
            Outer, U.context().getBaseElementType(Inner)))
      return true;
    const RecordDecl *Record = Outer->getAsRecordDecl();
    if (const auto *Class = Outer->getAsCXXRecordDecl();
        Class && Class->hasDefinition() && Inner->getAsCXXRecordDecl() &&
        Class->isDerivedFrom(Inner->getAsCXXRecordDecl()))
      return true;
    if (!Record || Record->field_empty() ||
        !startsWith(Record->field_begin()->getType(), Inner, Where))
      return false;
    All.add(Record, Hazard::PinsFirst, Where.getExprLoc(),
            "this cast relies on the first field");
    return true;
  }

  /// A pointer that had no type becomes one to Type.
  void examineOrigin(const CastExpr &Cast, QualType Type) {
    const Expr &Origin = Code.get<Locals>().resolve(*Cast.getSubExpr());
    const auto *Parameter = asName<ParmVarDecl>(&Origin);
    if (Parameter && Parameter->getType()->isVoidPointerType() &&
        Code.function()) {
      // Its callers are judged. With a length beside it, it is likely a buffer.
      unsigned Next = Parameter->getFunctionScopeIndex() + 1;
      if (Next >= Code.function()->getNumParams() ||
          !Code.function()->getParamDecl(Next)->getType()->isIntegerType()) {
        for (const Location &Record : describePointee(Type, U).Records)
          U.record(Inflow{Record, U.locate(Cast.getExprLoc())});
        return;
      }
    }
    QualType From = Origin.getType();
    std::optional<Call> Called = asCall(Origin);
    StringRef Callee =
        Called && Called->Callee ? libraryName(*Called->Callee) : "";
    bool IsFresh =
        Called && Called->Callee && Callee != "mmap" &&
        (Called->Callee->hasAttr<RestrictAttr>() ||
         Called->Callee->hasAttr<AllocSizeAttr>() ||
         isOneOf(Callee, {"malloc", "calloc", "realloc", "alloca"}) ||
         llvm::any_of(Called->Arguments, [&](const Expr *Operand) {
           return containsNode(Code.get<Locals>().resolve(*Operand), isSizeOf);
         }));
    // A typed origin is judged where it loses its type.
    if (IsFresh || containsNode(Origin, isOffsetOf) ||
        isNullPointer(Origin, U.context()) ||
        (From->isPointerType() && !All.heldIn(From->getPointeeType()).empty()))
      return;
    bool IsKnown = !From->isVoidPointerType() && !Called &&
                   (!From->isIntegerType() || constantOf(Origin, U.context()));
    All.spread(Type, IsKnown ? Hazard::Silences : Hazard::Blocks,
               Cast.getExprLoc(),
               "it is laid over memory whose contents we cannot trace");
  }

  void examine(const CastExpr &Cast) {
    QualType From = Cast.getSubExpr()->getType(), To = Cast.getType();
    CastKind Kind = Cast.getCastKind();
    if (Kind == CK_LValueBitCast || Kind == CK_LValueToRValueBitCast) {
      From = U.context().getPointerType(From);
      To = U.context().getPointerType(To);
    } else if (Kind != CK_BitCast && Kind != CK_PointerToIntegral &&
               Kind != CK_IntegralToPointer) {
      return;
    }
    QualType Old = From->getPointeeType(), New = To->getPointeeType();
    bool Matters = !All.heldIn(Old).empty();
    if ((isUntyped(From) || Old.isNull()) && !To->isVoidPointerType()) {
      if (!All.heldIn(New).empty())
        examineOrigin(Cast, New);
    } else if (Cast.isPRValue() && (isUntyped(To) || New.isNull())) {
      const auto *Past = asBinary(Cast.getSubExpr()->IgnoreParens(), BO_Add);
      // `(char *)(header + 1)` is what follows the struct.
      if (!Old.isNull() && !Old->isVoidType() &&
          (Matters || To->isVoidPointerType()) &&
          !(Past && !To->isVoidPointerType() &&
            constantOf(*Past->getRHS(), U.context()) == 1))
        recordErasure(Cast, Old, Matters);
    } else if (!Old.isNull() && !New.isNull() &&
               (Matters || !All.heldIn(New).empty()) &&
               !startsWith(Old, New, Cast) && !startsWith(New, Old, Cast)) {
      for (QualType Each : {Old, New})
        All.spread(Each,
                   Old->isRecordType() && New->isRecordType()
                       ? Hazard::Blocks
                       : Hazard::Silences,
                   Cast.getExprLoc(), "it is cast to or from another type");
    }
  }

  void recordErasure(const CastExpr &Cast, QualType Type, bool Matters) {
    Type = plainElementOf(Type, U.context());
    for (const RecordDecl *Record : All.heldIn(Type))
      U.record(Outflow{All.idOf(*Record)});
    // Other types matter only if they come back as a struct that is followed.
    for (Fate &Each : fatesOf(Cast, Type, Code))
      if (Matters || Each.Kind == Fate::Passed || !Each.View.Records.empty())
        U.record(Erasure{describePointee(Type, U), U.locate(Cast.getExprLoc()),
                         std::move(Each)});
  }

  const Body &Code;
  Unit &U;
  Structs &All;
};

AST_MATCHER_P(CastExpr, reinterpretsFollowedStruct, Unit *, U) {
  if (!llvm::is_contained({CK_BitCast, CK_LValueBitCast, CK_PointerToIntegral,
                           CK_IntegralToPointer},
                          Node.getCastKind()))
    return false;
  return llvm::any_of(
      ArrayRef{Node.getType(), Node.getSubExpr()->getType()},
      [&](QualType Type) {
        return !U->get<Structs>().heldIn(withoutPointer(Type)).empty();
      });
}

} // namespace

void findConversions(Inspection &I) {
  I.lookAround(castExpr(reinterpretsFollowedStruct(&I.unit())));
  I.onBody([](const Body &Code) { ConversionFinder(Code).findAll(); });
}

} // namespace attrlint

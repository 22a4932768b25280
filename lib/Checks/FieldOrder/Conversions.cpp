//===- Conversions.cpp - Where a struct is seen as bytes ------------------===//

#include "Inspection.h"
#include "Structs.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Constants.h"
#include "attrlint/Analysis/FormatFunctions.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Locals.h"
#include "attrlint/Analysis/Syntax.h"
#include "attrlint/Core/Text.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace attrlint {

static bool isUntyped(QualType Type) {
  return Type->isVoidPointerType() ||
         (Type->isPointerType() && isByte(Type->getPointeeType()));
}

static bool isSizeOf(const Stmt *Node) { return !sizedType(Node).isNull(); }

/// `offsetof`, also as `&((T *)0)->member`.
static bool isOffsetOf(const Stmt *Node) {
  const auto *Cast = dyn_cast<CStyleCastExpr>(Node);
  return isa<OffsetOfExpr>(Node) ||
         (Cast && Cast->getCastKind() == CK_NullToPointer &&
          Cast->getType()->getPointeeType()->isRecordType());
}

static QualType plainElementOf(QualType Type, const ASTContext &Context) {
  return Context.getBaseElementType(Type)
      .getCanonicalType()
      .getUnqualifiedType();
}

/// What Pointer pointed at before casts to `void *` and `char *`.
static QualType originalPointee(const Expr &Pointer,
                                const ASTContext &Context) {
  const Expr *Core = Pointer.IgnoreParens();
  while (isa<CastExpr>(Core) && isUntyped(Core->getType()) &&
         cast<CastExpr>(Core)->getSubExpr()->getType()->isPointerType())
    Core = cast<CastExpr>(Core)->getSubExpr()->IgnoreParens();
  QualType Type = Core->getType()->getPointeeType();
  return Type.isNull() ? Context.VoidTy : plainElementOf(Type, Context);
}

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
        for (Fate &Each : fatesOf(*Parameter, {}))
          U.record(ParameterFate{U.get<Functions>().refTo(*Code.function()),
                                 Parameter->getFunctionScopeIndex(),
                                 std::move(Each)});
  }

private:
  using Fates = SmallVector<Fate, 1>;

  Fates fate(Fate::Category Kind, const Stmt &Where, std::string What) const {
    return {{Kind, {U.locate(Where.getBeginLoc()), std::move(What)}}};
  }

  Pointee describe(QualType Type) {
    Type = plainElementOf(Type, U.context());
    Pointee Result{isByte(Type) ? "" : U.spell(Type)};
    for (const RecordDecl *Record : All.heldIn(Type))
      Result.Records.push_back(All.idOf(*Record));
    return Result;
  }

  /// Whether Size spans whole objects of Type. Type is null if it is unknown.
  bool spansWholeObjects(const Expr &Size, QualType Type) {
    const Expr &Value = Code.get<Locals>().resolve(Size);
    if (containsNode(Value, isOffsetOf))
      return false;
    const auto *Binary = dyn_cast<BinaryOperator>(&Value);
    if (Type.isNull())
      return !Binary || Binary->getOpcode() != BO_Sub;
    if (Binary && Binary->getOpcode() != BO_Sub)
      return spansWholeObjects(*Binary->getLHS(), Type) ||
             spansWholeObjects(*Binary->getRHS(), Type);
    return isSizeOf(&Value) &&
           llvm::set_is_subset(
               llvm::SmallPtrSet<const RecordDecl *, 8>(llvm::from_range,
                                                        All.heldIn(Type)),
               llvm::SmallPtrSet<const RecordDecl *, 8>(
                   llvm::from_range, All.heldIn(sizedType(&Value))));
  }

  /// Whether Size is a measure that ends inside an object of Type.
  bool coversPart(const Expr &Size, QualType Type) {
    const Expr &Value = Code.get<Locals>().resolve(Size);
    std::optional<int64_t> Bytes = constantOf(Value, U.context());
    uint64_t Whole = sizeOf(Type, U.context());
    return containsNode(Value, isOffsetOf) ||
           (Bytes && Whole != 0 && *Bytes % Whole != 0 &&
            U.context().hasSameUnqualifiedType(Size.getType(),
                                               U.context().getSizeType()));
  }

  Fates fatesInLibrary(const Call &Called, size_t Index, QualType Type) {
    StringRef Name = libraryName(*Called.Callee);
    const Expr &Here = *Called.Arguments[Index];

    if (Called.Callee->getDeclName().isAnyOperatorNewOrDelete() ||
        isOneOf(Name, {"free", "realloc", "reallocarray", "qsort", "bsearch",
                       "munmap", "prefetch", "malloc_usable_size",
                       "assume_aligned", "object_size", "dynamic_object_size"}))
      return {};
    bool Copies =
        isOneOf(Name, {"memcpy", "memmove"}) && Called.Arguments.size() > 2;
    if (Copies && Index < 2) {
      QualType Other =
          originalPointee(*Called.Arguments[1 - Index], U.context());
      if (Other != Type)
        return fate(Other->isVoidType() || (Type.isNull() && !isByte(Other))
                        ? Fate::Lost
                        : Fate::Contract,
                    Here, "is copied to or from memory of another type");
    }
    if ((Copies && !Type.isNull()) ||
        isOneOf(Name, {"memset", "bzero", "explicit_bzero"}))
      return spansWholeObjects(
                 *Called.Arguments[Name.contains("bzero") ? 1 : 2], Type)
                 ? Fates()
                 : fate(Fate::Lost, Here, "is filled or copied in part");
    if (Name.empty())
      Name = Called.name();
    bool IsIo = Name.contains("read") || Name.contains("write") ||
                Name.starts_with("send") || Name.starts_with("recv") ||
                isOneOf(Name, {"memcmp", "bcmp", "ioctl"});
    return fate(IsIo && !Name.contains("thread") ? Fate::Contract : Fate::Lost,
                Here,
                format("is passed to '{0}'", Called.Callee->getNameAsString()));
  }

  Fates fatesInCall(const Call &Called, const Expr &Operand, QualType Type) {
    size_t Index = indexOfArgument(Called, Operand);
    if (Called.Callee && Index >= Called.Callee->getNumParams() &&
        takesFormat(*Called.Callee, Archetype::Printf))
      return {};
    if (!Called.Callee || isVirtual(*Called.Callee) ||
        Index == Called.Arguments.size())
      return fate(Fate::Lost, Operand, "is passed to an unknown function");
    if (U.get<Functions>().isLibrary(*Called.Callee))
      return fatesInLibrary(Called, Index, Type);
    if (Index >= Called.Callee->getNumParams())
      return fate(Fate::Lost, Operand, "is passed as a variadic argument");
    if (!Called.parameterType(Index)->isVoidPointerType())
      return fate(Fate::Contract, Operand, "is passed as bytes");
    Fates Result;
    if (!Type.isNull() && llvm::any_of(Called.Arguments, [&](const Expr *Size) {
          return Size->getType()->isIntegerType() && coversPart(*Size, Type);
        }))
      Result =
          fate(Fate::Lost, Operand, "is passed with the size of a part of it");
    Result.append(
        fate(Fate::Passed, Operand,
             format("is passed to '{0}'", Called.Callee->getNameAsString())));
    Result.back().Callee = U.get<Functions>().refTo(*Called.Callee);
    Result.back().Argument = Index;
    return Result;
  }

  Fates fatesOf(const VarDecl &Variable, QualType Type) {
    const Local *Info = Code.get<Locals>().find(&Variable);
    // The bound keeps the stack shallow, and the time in proportion.
    constexpr size_t MostFollowed = 256;
    if (!Info || Info->Escapes || Info->Reads.size() > MostFollowed ||
        Depth > MostFollowed)
      return {{Fate::Lost,
               {U.locate(Variable.getLocation()), "is kept in a 'void *'"}}};
    Fates Result;
    if (Visiting.insert(&Variable).second) {
      llvm::SaveAndRestore Deeper(Depth, Depth + 1);
      for (const DeclRefExpr *Read : Info->Reads)
        Result.append(fatesOf(*Read, Type));
      if (Visiting.size() < 8)
        Visiting.erase(&Variable);
    }
    return Result;
  }

  Fates fatesInOperator(const BinaryOperator &Operator, const Expr &Value,
                        QualType Type) {
    if (Operator.getOpcode() == BO_Assign) {
      if (const auto *Variable =
              asName<VarDecl>(Operator.getLHS()->IgnoreParens()))
        return fatesOf(*Variable, Type);
      return fate(Fate::Lost, Value, "is kept in a 'void *'");
    }
    // Comparisons, distances, hashes of the address, and symbolic offsets.
    if (!Operator.isAdditiveOp() && !Operator.isCompoundAssignmentOp())
      return Operator.isBitwiseOp() ? fatesOf(Operator, Type) : Fates();
    if ((Value.getType()->isPointerType() &&
         Operator.getType()->isIntegerType()) ||
        (containsNode(Operator, isOffsetOf) &&
         !isa_and_nonnull<CallExpr>(Code.user(Operator))) ||
        (!Type.isNull() && Operator.getOpcode() == BO_Add &&
         spansWholeObjects(*Operator.getRHS(), Type)))
      return {};
    return fate(Fate::Lost, Value, "is walked as bytes");
  }

  /// What becomes of Value, an untyped pointer or an integer, which points at a
  /// Type. Type is null if it is unknown.
  Fates fatesOf(const Expr &Value, QualType Type) {
    const Stmt *User = Code.user(Value);
    const auto *Parent = dyn_cast_or_null<Expr>(User);
    for (const VarDecl *Variable : variablesIn(User))
      if (Variable->getInit() &&
          Variable->getInit()->IgnoreParens() == Value.IgnoreParens())
        return fatesOf(*Variable, Type);
    if (!Parent)
      return !User || isa<ReturnStmt, AsmStmt>(User) ||
                     isa_and_nonnull<StmtExpr>(Code.parent(*User))
                 ? fate(Fate::Lost, Value, "leaves as a 'void *'")
                 : Fates();
    if (std::optional<Call> Called = asCall(*Parent))
      return fatesInCall(*Called, Value, Type);
    if (const auto *Binary = dyn_cast<BinaryOperator>(Parent))
      return fatesInOperator(*Binary, Value, Type);
    QualType To = Parent->getType();

    if (To->isBooleanType() || To->isVoidType() || operandOf(Parent, UO_LNot) ||
        (isa<ConditionalOperator>(Parent) &&
         cast<ConditionalOperator>(Parent)->getCond()->IgnoreParens() ==
             Value.IgnoreParens()))
      return {};
    if (isa<UnaryOperator, ArraySubscriptExpr>(Parent))
      return fate(Fate::Contract, Value, "is read as bytes");
    if (!isa<CastExpr, ConditionalOperator, FullExpr>(Parent))
      return fate(Fate::Lost, Value, "is kept in a 'void *'");
    if (isUntyped(To) || !To->isPointerType())
      return fatesOf(*Parent, Type);
    Fates Result =
        fate(Fate::Viewed, Value, format("is used as a '{0}'", U.spell(To)));
    Result.front().View = describe(To->getPointeeType());
    return Result;
  }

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
        for (const Location &Record : describe(Type).Records)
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
    for (Fate &Each : fatesOf(Cast, Type))
      if (Matters || Each.Kind == Fate::Passed || !Each.View.Records.empty())
        U.record(Erasure{describe(Type), U.locate(Cast.getExprLoc()),
                         std::move(Each)});
  }

  const Body &Code;
  Unit &U;
  Structs &All;
  llvm::SmallPtrSet<const VarDecl *, 8> Visiting;
  unsigned Depth = 0;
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

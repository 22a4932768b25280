//===- Fates.cpp - What becomes of a pointer without a type ---------------===//

#include "Fates.h"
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

namespace attrlint {

bool isUntyped(QualType Type) {
  return Type->isVoidPointerType() ||
         (Type->isPointerType() && isByte(Type->getPointeeType()));
}

bool isSizeOf(const Stmt *Node) { return !sizedType(Node).isNull(); }

bool isOffsetOf(const Stmt *Node) {
  const auto *Cast = dyn_cast<CStyleCastExpr>(Node);
  return isa<OffsetOfExpr>(Node) ||
         (Cast && Cast->getCastKind() == CK_NullToPointer &&
          Cast->getType()->getPointeeType()->isRecordType());
}

QualType plainElementOf(QualType Type, const ASTContext &Context) {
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

Pointee describePointee(QualType Type, Unit &U) {
  auto &All = U.get<Structs>();
  Type = plainElementOf(Type, U.context());
  Pointee Result{isByte(Type) ? "" : U.spell(Type)};
  for (const RecordDecl *Record : All.heldIn(Type))
    Result.Records.push_back(All.idOf(*Record));
  return Result;
}

namespace {

/// Each Type is what the pointer points at, or null if that is unknown.
class Follower {
public:
  explicit Follower(const Body &Code)
      : Code(Code), U(Code.unit()), All(U.get<Structs>()) {}

  Fates follow(const VarDecl &Variable, QualType Type) {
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
        Result.append(follow(*Read, Type));
      if (Visiting.size() < 8)
        Visiting.erase(&Variable);
    }
    return Result;
  }

  Fates follow(const Expr &Value, QualType Type) {
    const Stmt *User = Code.user(Value);
    const auto *Parent = dyn_cast_or_null<Expr>(User);
    for (const VarDecl *Variable : variablesIn(User))
      if (Variable->getInit() &&
          Variable->getInit()->IgnoreParens() == Value.IgnoreParens())
        return follow(*Variable, Type);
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
      return follow(*Parent, Type);
    Fates Result =
        fate(Fate::Viewed, Value, format("is used as a '{0}'", U.spell(To)));
    Result.front().View = describePointee(To->getPointeeType(), U);
    return Result;
  }

private:
  Fates fate(Fate::Category Kind, const Stmt &Where, std::string What) const {
    return {{Kind, {U.locate(Where.getBeginLoc()), std::move(What)}}};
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

  Fates fatesInOperator(const BinaryOperator &Operator, const Expr &Value,
                        QualType Type) {
    if (Operator.getOpcode() == BO_Assign) {
      if (const auto *Variable =
              asName<VarDecl>(Operator.getLHS()->IgnoreParens()))
        return follow(*Variable, Type);
      return fate(Fate::Lost, Value, "is kept in a 'void *'");
    }
    // Comparisons, distances, hashes of the address, and symbolic offsets.
    if (!Operator.isAdditiveOp() && !Operator.isCompoundAssignmentOp())
      return Operator.isBitwiseOp() ? follow(Operator, Type) : Fates();
    if ((Value.getType()->isPointerType() &&
         Operator.getType()->isIntegerType()) ||
        (containsNode(Operator, isOffsetOf) &&
         !isa_and_nonnull<CallExpr>(Code.user(Operator))) ||
        (!Type.isNull() && Operator.getOpcode() == BO_Add &&
         spansWholeObjects(*Operator.getRHS(), Type)))
      return {};
    return fate(Fate::Lost, Value, "is walked as bytes");
  }

  const Body &Code;
  Unit &U;
  Structs &All;
  llvm::SmallPtrSet<const VarDecl *, 8> Visiting;
  unsigned Depth = 0;
};

} // namespace

Fates fatesOf(const Expr &Value, QualType Type, const Body &Code) {
  return Follower(Code).follow(Value, Type);
}

Fates fatesOf(const ParmVarDecl &Parameter, const Body &Code) {
  return Follower(Code).follow(Parameter, {});
}

} // namespace attrlint

//===- Sinks.cpp - The places that take an address ------------------------===//

#include "attrlint/Analysis/Sinks.h"
#include "attrlint/Analysis/FormatFunctions.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Syntax.h"
#include "attrlint/Core/Text.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace attrlint {

/// A project's own memcpy, be it a macro, must take any address as C's does.
static bool isBlockFunction(const Call &Called, const Unit &U) {
  auto IsStandard = [](StringRef Name) {
    return isOneOf(Name, {"memcpy", "memmove", "mempcpy", "memset", "memcmp",
                          "memchr", "bcopy", "bzero", "bcmp"});
  };
  SourceLocation Loc =
      U.sources().getTopMacroCallerLoc(Called.Node->getExprLoc());
  return IsStandard(libraryName(*Called.Callee)) ||
         (Loc.isMacroID() && IsStandard(Lexer::getImmediateMacroName(
                                 Loc, U.sources(), U.context().getLangOpts())));
}

bool isByteHelper(const Call &Called, const Unit &U) {
  return Called.Callee &&
         (isBlockFunction(Called, U) ||
          llvm::any_of(U.settings().ByteHelpers, [&](StringRef Helper) {
            return isNamed(Called, Helper);
          }));
}

namespace {

class SinkFinder {
public:
  SinkFinder(const Body &Code, SinkVisitor Visit)
      : Code(Code), Context(Code.context()), Visit(Visit) {}

  void findAll() {
    if (const auto *Global = dyn_cast_or_null<VarDecl>(Code.owner()))
      store(Global->getInit(), Global->getType(), Global);
    if (const auto *Constructor =
            dyn_cast_or_null<CXXConstructorDecl>(Code.owner()))
      for (const CXXCtorInitializer *Initializer : Constructor->inits())
        if (const FieldDecl *Member = Initializer->getAnyMember())
          store(Initializer->getInit(), Member->getType(), Member);
    for (const Stmt *Each : Code.nodes()) {
      Node = Each;
      findInNode();
    }
  }

private:
  void hold(const Expr *Value, const Holder &Into) {
    if (Value && !Into.Type.isNull() &&
        (Into.Type->isPointerType() || Into.Type->isReferenceType()))
      Visit(*Value, Into, Node ? *Node : *Value);
  }

  void store(const Expr *Value, QualType Type, const ValueDecl *Target) {
    const auto *List = dyn_cast_or_null<InitListExpr>(Value);
    if (const ArrayType *Array =
            List ? Context.getAsArrayType(Type) : nullptr) {
      if (Context.getBaseElementType(Array)->isPointerType())
        for (const Expr *Element : List->inits())
          store(Element, Array->getElementType(), Target);
      return;
    }
    const auto *Variable = dyn_cast_or_null<VarDecl>(Target);
    bool IsLocal = Variable && Variable->hasLocalStorage() &&
                   !Variable->getType()->isArrayType();
    hold(Value, {IsLocal ? Holder::Local : Holder::Memory, Type, Target});
  }

  /// A direct access is safe, since the compiler sees the packing. What counts
  /// is the pointer, or the cast to a reference, that the lvalue starts from.
  void access(const Expr &Lvalue) {
    const Expr *Core = Lvalue.IgnoreParens();
    const Expr *Pointer = pointerOf(*Core);
    if (const auto *Member = dyn_cast<MemberExpr>(Core)) {
      if (!Member->isArrow())
        return access(*Member->getBase());
      Pointer = Member->getBase();
    } else if (const auto *Cast = dyn_cast<CastExpr>(Core)) {
      if (Cast->getCastKind() != CK_LValueBitCast)
        return access(*Cast->getSubExpr());
      hold(Cast,
           {Holder::Access, Context.getLValueReferenceType(Cast->getType())});
    }
    if (!Pointer)
      return;
    if (const Expr *Direct = addressedLvalue(*Pointer))
      return access(*Direct);
    hold(Pointer, {Holder::Access, Pointer->getType()});
  }

  /// An access that takes the pointer's type at its word, even for `&s->m`.
  void accessThrough(const Expr &Pointer) {
    const Expr *Typed = Pointer.IgnoreParenImpCasts();
    hold(&Pointer,
         {Holder::Access, Typed->getType()->isArrayType()
                              ? Context.getArrayDecayedType(Typed->getType())
                              : Typed->getType()});
  }

  /// Returns whether the callee is one whose parameter types mislead.
  bool findInSpecialCall(const Call &Called) {
    const auto *Method = dyn_cast<CXXMethodDecl>(Called.Callee);
    if (Method && Method->isTrivial()) {
      // A trivial copy is a direct access.
      for (const Expr *Operand : Called.Arguments)
        access(*Operand);
      if (Called.Object && Called.Object->isGLValue())
        access(*Called.Object);
      return true;
    }
    StringRef Name = libraryName(*Called.Callee);
    if (Name.starts_with("__sync_") && !Called.Arguments.empty()) {
      accessThrough(*Called.Arguments.front());
      return true;
    }
    // These take their alignment from the type that the argument had.
    if (isOneOf(Name, {"memcpy", "memmove", "memset"})) {
      for (const Expr *Operand : Called.Arguments)
        if (isa<DeclRefExpr>(Operand->IgnoreParenImpCasts()) &&
            !addressedLvalue(*Operand))
          accessThrough(*Operand);
      return true;
    }
    return Name == "addressof" || forwardedOperand(*Called.Node) ||
           isByteHelper(Called, Code.unit());
  }

  void findInCall(const Call &Called) {
    if (Called.Callee && findInSpecialCall(Called))
      return;
    if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Called.Callee);
        Method && Called.Object && Method->isImplicitObjectMemberFunction())
      hold(Called.Object,
           {.Kind = Holder::Object,
            .Type = Called.Object->getType()->isPointerType()
                        ? Method->getThisType()
                        : Context.getLValueReferenceType(
                              Method->getFunctionObjectParameterType()),
            .Called = Called});

    bool Scans = Called.Callee && Called.Callee->isVariadic() &&
                 takesFormat(*Called.Callee, Archetype::Scanf);
    for (auto [Index, Operand] : llvm::enumerate(Called.Arguments)) {
      QualType Type = Called.parameterType(Index);
      // A container takes a pointer by reference. A function template that does
      // so may only compare or print it.
      if (isa<MaterializeTemporaryExpr>(Operand) && !Type.isNull() &&
          Called.Callee && !Called.Callee->getPrimaryTemplate())
        Type = Type.getNonReferenceType();
      hold(Operand, {.Kind = Holder::Argument,
                     .Type = Type.isNull() && Scans ? Operand->getType() : Type,
                     .Called = Called,
                     .Index = static_cast<unsigned>(Index)});
    }
  }

  void findInNode() {
    if (const Expr *Loaded = operandOf(Node, CK_LValueToRValue)) {
      access(*Loaded);
    } else if (const Expr *Target = assignedBy(*Node)) {
      access(*Target);
      if (const auto *Assignment = asBinary(Node, BO_Assign))
        store(Assignment->getRHS(), Target->getType(), namedBy(*Target));
    } else if (isa<DeclStmt>(Node)) {
      for (const VarDecl *Variable : variablesIn(Node))
        store(Variable->getInit(), Variable->getType(), Variable);
    } else if (const auto *Return = dyn_cast<ReturnStmt>(Node)) {
      if (Code.function())
        hold(Return->getRetValue(),
             {Holder::Result, Code.function()->getReturnType()});
    } else if (const auto *List = dyn_cast<InitListExpr>(Node)) {
      forEachInitializedField(
          *List, [this](const FieldDecl &Field, const Expr &Value) {
            store(&Value, Field.getType(), &Field);
          });
    } else if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(Node)) {
      store(Literal->getInitializer(), Literal->getType(), nullptr);
    } else if (const auto *Items = dyn_cast<CXXStdInitializerListExpr>(Node)) {
      const Expr *Array = Items->getSubExpr()->IgnoreImplicit();
      store(Array, Array->getType(), nullptr);
    } else if (const auto *Lambda = dyn_cast<LambdaExpr>(Node)) {
      for (auto [Capture, Field] : llvm::zip(
               Lambda->capture_inits(), Lambda->getLambdaClass()->fields()))
        store(Capture, Field->getType(), Field);
    } else if (const auto *Atomic = dyn_cast<AtomicExpr>(Node)) {
      accessThrough(*Atomic->getPtr());
    } else if (const auto *New = dyn_cast<CXXNewExpr>(Node)) {
      if (New->getOperatorNew() &&
          New->getOperatorNew()->isReservedGlobalPlacementOperator())
        hold(New->getPlacementArg(0), {Holder::Access, New->getType()});
    } else if (std::optional<Call> Called = asCall(*Node)) {
      findInCall(*Called);
    }
  }

  const Body &Code;
  const ASTContext &Context;
  SinkVisitor Visit;
  const Stmt *Node = nullptr;
};

} // namespace

void forEachSink(const Body &Code, SinkVisitor Visit) {
  SinkFinder(Code, Visit).findAll();
}

std::string describe(const Holder &Into, const Unit &U) {
  std::string Type = U.spell(Into.Type);
  std::string Callee =
      Into.Called.Callee
          ? format("'{0}'", Into.Called.Callee->getNameAsString())
          : "a function";
  switch (Into.Kind) {
  case Holder::Local:
    if (Into.Target->isImplicit())
      return "walked by a range-for with a plain pointer";
    [[fallthrough]];
  case Holder::Memory:
    return format("{0} '{1}'",
                  Into.Type->isReferenceType() ? "bound to" : "stored as",
                  Type);
  case Holder::Argument:
    return format("passed to {0} as '{1}'", Callee, Type);
  case Holder::Object:
    return format("passed to {0} as 'this'", Callee);
  case Holder::Result:
    return format("returned as '{0}'", Type);
  case Holder::Access:
    return format("accessed as '{0}'", U.spell(Into.Type->getPointeeType()));
  }
  llvm_unreachable("covered switch");
}

} // namespace attrlint

//===- WeakUses.cpp - How a unit relies on weak symbols -------------------===//
//
// A null test takes many forms: an assertion, a flag, a predicate, a test in
// the caller. So every earlier use of the hook's address counts as a guard,
// unless it is a plain test that plainly does not cover the call.
//
//===----------------------------------------------------------------------===//

#include "WeakUses.h"
#include "Exits/CallEffect.h"
#include "attrlint/Analysis/Conditions.h"
#include "attrlint/Analysis/Constants.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Locals.h"
#include "attrlint/Analysis/Syntax.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace attrlint {

static bool isWeak(const ValueDecl &Named) {
  const auto *Latest = cast<ValueDecl>(Named.getMostRecentDecl());
  return Latest->hasAttrs() &&
         llvm::any_of(Latest->attrs(), llvm::IsaPred<WeakAttr, WeakRefAttr>);
}

/// The definition of the weak object that E names, if this unit has it.
static const VarDecl *weakObjectOf(const Expr &E) {
  const auto *Object = asName<VarDecl>(E.IgnoreParens());
  if (!Object || !isWeak(*Object))
    return nullptr;
  return Object->getDefinition() ? Object->getDefinition()
                                 : Object->getActingDefinition();
}

namespace {

AST_MATCHER(UnaryExprOrTypeTraitExpr, measuresWeakObject) {
  return Node.getKind() == UETT_SizeOf && !Node.isArgumentType() &&
         weakObjectOf(*Node.getArgumentExpr());
}

/// One function's uses of one hook.
class HookUses {
public:
  HookUses(const FunctionDecl &Hook, const Body &Code)
      : Hook(Hook), Code(Code) {
    for (const Stmt *Node : Code.nodes()) {
      const auto *Name = dyn_cast<DeclRefExpr>(Node);
      if (!Name || !isHook(*Name))
        continue;
      if (const CallExpr *Call = callThrough(*Name, Code))
        Calls.push_back(Call);
      else if (!isCopiedToLocal(*Name))
        Addresses.push_back(Name);
    }
  }

  ArrayRef<const CallExpr *> calls() const { return Calls; }

  bool isGuarded(const Stmt &Node) const {
    for (const Condition &Each : conditionsOf(Code, Node))
      if (std::optional<bool> IsSet = meansSet(*Each.Test))
        return *IsSet == Each.Holds;
    return llvm::any_of(Addresses, [&](const DeclRefExpr *Address) {
      return Code.position(*Address) < Code.position(Node) &&
             !isOverBefore(*Address, Node);
    });
  }

  /// Whether a test here may protect code in another function.
  bool mayGuardOthers() const {
    if (Addresses.empty())
      return false;
    return setsFlag(*Code.nodes().back()) ||
           llvm::any_of(Addresses,
                        [&](const DeclRefExpr *Address) {
                          return !isTested(Code, *Address);
                        }) ||
           llvm::none_of(
               Calls, [&](const CallExpr *Own) { return isGuarded(*Own); }) ||
           llvm::any_of(Code.calls(), [&](const Call &Other) {
             return !llvm::is_contained(Calls, Other.Node) &&
                    !(Other.Callee &&
                      Code.unit().get<Functions>().isLibrary(*Other.Callee)) &&
                    isGuarded(*Other.Node);
           });
  }

private:
  bool isHook(const Expr &E) const {
    const Expr *Core = E.IgnoreParenCasts();
    if (Core->getType()->isFunctionPointerType())
      Core = &Code.get<Locals>().resolve(*Core);
    if (const Expr *Addressed = operandOf(Core, UO_AddrOf))
      Core = Addressed->IgnoreParens();
    return declaresSameEntity(asName(Core), &Hook);
  }

  /// Whether isHook finds every use of the copy.
  bool isCopiedToLocal(const DeclRefExpr &Name) const {
    return llvm::any_of(Code.get<Locals>().all(), [&](const auto &Each) {
      const Local &Info = Each.second;
      return !Info.Escapes && Info.Writes.size() == 1 &&
             Each.first->getType()->isFunctionPointerType() &&
             Info.Writes.front().Value && isHook(*Info.Writes.front().Value) &&
             isWithin(Code, Name, *Info.Writes.front().Value);
    });
  }

  /// If Test only asks whether the hook is null: whether true means it is not.
  std::optional<bool> meansSet(const Expr &Test) const {
    if (isHook(Test))
      return true;
    const auto *Binary = dyn_cast<BinaryOperator>(Test.IgnoreParenImpCasts());
    if (!Binary || !Binary->isEqualityOp())
      return std::nullopt;
    auto IsNull = [&](const Expr *E) {
      return isNullPointer(*E, Code.context());
    };
    if ((isHook(*Binary->getLHS()) && IsNull(Binary->getRHS())) ||
        (isHook(*Binary->getRHS()) && IsNull(Binary->getLHS())))
      return Binary->getOpcode() == BO_NE;
    return std::nullopt;
  }

  /// Whether Address is tested by an `if` that has ended before Node, and that
  /// lets control pass when the hook is null.
  bool isOverBefore(const DeclRefExpr &Address, const Stmt &Node) const {
    const Stmt *Child = &Address;
    while (isa_and_nonnull<Expr>(Code.parent(*Child)))
      Child = Code.parent(*Child);
    const auto *If = dyn_cast_or_null<IfStmt>(Code.parent(*Child));
    if (!If || If->getCond() != Child || isWithin(Code, Node, *If) ||
        setsFlag(*If))
      return false;
    for (const Condition &Each : conditionsOf(Code, *If->getThen()))
      if (std::optional<bool> IsSet = meansSet(*Each.Test);
          IsSet && isWithin(Code, Address, *Each.Test))
        return runsThrough(*IsSet == Each.Holds ? If->getElse()
                                                : If->getThen());
    return false;
  }

  /// Whether Branch, if there is one, does no more than call what returns.
  bool runsThrough(const Stmt *Branch) const {
    if (!Branch)
      return true;
    if (const auto *Block = dyn_cast<CompoundStmt>(Branch))
      return llvm::all_of(Block->body(),
                          [&](const Stmt *Each) { return runsThrough(Each); });
    std::optional<Call> Called = asCall(*Branch);
    return Called && effectOf(*Called, Code.unit()) == CallEffect::Returns;
  }

  /// Whether a test of the hook is remembered, to guard later calls.
  bool setsFlag(const Stmt &Scope) const {
    return llvm::any_of(Code.nodes(), [&](const Stmt *Node) {
      const auto *Store = dyn_cast<BinaryOperator>(Node);
      return Store && Store->isAssignmentOp() &&
             Store->getRHS()->isEvaluatable(Code.context()) &&
             isWithin(Code, *Store, Scope) &&
             llvm::any_of(conditionsOf(Code, *Store),
                          [&](const Condition &Each) {
                            return meansSet(*Each.Test).has_value();
                          });
    });
  }

  const FunctionDecl &Hook;
  const Body &Code;
  SmallVector<const CallExpr *> Calls;
  /// The uses that are no calls.
  SmallVector<const DeclRefExpr *> Addresses;
};

} // namespace

static bool isResultUsed(const Expr &Value, const Body &Code) {
  const Stmt *User = Code.parent(Value);
  if (Value.getType()->isVoidType() || !User)
    return !Value.getType()->isVoidType();
  if (const auto *Comma = asBinary(User, BO_Comma))
    return Comma->getRHS() == &Value && isResultUsed(*Comma, Code);
  if (isa<ParenExpr, CastExpr, FullExpr>(User))
    return isResultUsed(*cast<Expr>(User), Code);
  return isa<Expr, ReturnStmt, DeclStmt>(User) ||
         (isTested(Code, Value) && !isa<CompoundStmt>(User)) ||
         (isa<DoStmt>(User) && cast<DoStmt>(User)->getCond() == &Value);
}

static void recordCalls(const FunctionDecl &Hook, const Body &Code) {
  Unit &U = Code.unit();
  auto &Symbols = U.get<UnitSymbols>();
  const std::string &Symbol = Symbols.symbolOf(Hook);
  HookUses Uses(Hook, Code);
  Location Owner = U.locate(Code.owner()->getLocation());
  if (Uses.mayGuardOthers())
    U.record(DistantTest{Symbol, Owner});
  if (Symbols.mayBeInLibrary(Hook) || Hook.isCXXClassMember())
    return;
  std::string Name =
      Hook.hasAttr<WeakRefAttr>() ? Symbol : Hook.getNameAsString();
  Location Declaration = U.locate(Hook.getFirstDecl()->getLocation());
  U.record(WeakHook{
      {Symbol, Name, Name, Declaration, DefinedSymbol::Weak, shapeOf(Hook, U)},
      Symbols.source()});

  const llvm::Triple &Target = U.context().getTargetInfo().getTriple();
  const FunctionDecl *Caller = Code.function();
  bool IsOnlyNamed = Caller && Caller->isExternallyVisible() &&
                     Caller->getIdentifier() && !Caller->isInlined() &&
                     !Caller->isCXXClassMember() && !isRoot(*Caller) &&
                     !Caller->isTemplateInstantiation();
  for (const CallExpr *Call : Uses.calls()) {
    // Arm's ABIs turn a direct call of an undefined weak symbol into nothing.
    bool IsSkipped = Call->getDirectCallee() && Target.isOSBinFormatELF() &&
                     (Target.isARM() || Target.isThumb() || Target.isAArch64());
    if ((!IsSkipped || isResultUsed(*Call, Code)) && !Uses.isGuarded(*Call) &&
        !neverRuns(Code, *Call) && U.isUserCode(Call->getBeginLoc()))
      U.record(UnguardedCall{Symbol, Name, U.locate(Call->getBeginLoc()), Owner,
                             Declaration, Symbols.source(),
                             IsOnlyNamed ? Symbols.symbolOf(*Caller) : "",
                             IsSkipped});
  }
}

static void recordAssumption(const DeclRefExpr &Name, const Body &Code) {
  const VarDecl *Object = weakObjectOf(Name);
  const auto *Use = dyn_cast_or_null<ImplicitCastExpr>(Code.user(Name));
  if (!Object || !Use)
    return;
  auto Record = [&](WeakAssumption::Category What) {
    Unit &U = Code.unit();
    U.record(WeakAssumption{U.locate(Object->getLocation()), What,
                            U.locate(Name.getLocation())});
  };
  // GCC folds scalars only, not members or elements.
  QualType Type = Object->getType();
  if (Use->getCastKind() == CK_LValueToRValue && Type->isScalarType() &&
      Type.isConstQualified() && !Type.isVolatileQualified() &&
      Object->hasInit())
    Record(WeakAssumption::Value);
  if (const auto *Element =
          dyn_cast_or_null<ArraySubscriptExpr>(Code.user(*Use));
      Element && Use->getCastKind() == CK_ArrayToPointerDecay &&
      !Element->getIdx()->isEvaluatable(Code.context()))
    Record(WeakAssumption::Bound);
}

static void recordBody(const Body &Code) {
  llvm::SmallSetVector<const FunctionDecl *, 2> Hooks;
  for (const Stmt *Node : Code.nodes()) {
    const auto *Name = dyn_cast<DeclRefExpr>(Node);
    if (!Name || !isWeak(*Name->getDecl()))
      continue;
    const auto *Function = dyn_cast<FunctionDecl>(Name->getDecl());
    if (!Function)
      recordAssumption(*Name, Code);
    else if (Function = Function->getMostRecentDecl();
             Function->hasAttr<WeakRefAttr>() || !Function->isDefined())
      Hooks.insert(Function);
  }
  for (const FunctionDecl *Hook : Hooks)
    recordCalls(*Hook, Code);
}

void gatherWeakUses(Inspection &I) {
  I.share(gatherSymbols);
  I.onEmittedBody(recordBody);
  I.onMatch<UnaryExprOrTypeTraitExpr>(
      unaryExprOrTypeTraitExpr(measuresWeakObject()),
      [](Unit &U, const UnaryExprOrTypeTraitExpr &Size) {
        U.record(WeakAssumption{
            U.locate(weakObjectOf(*Size.getArgumentExpr())->getLocation()),
            WeakAssumption::Size, U.locate(Size.getBeginLoc())});
      });
}

} // namespace attrlint

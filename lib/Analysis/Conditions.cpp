//===- Conditions.cpp - What must hold for code to run --------------------===//

#include "attrlint/Analysis/Conditions.h"

#include "attrlint/Analysis/Constants.h"
#include "attrlint/Analysis/Locals.h"
#include "attrlint/Analysis/Syntax.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace attrlint {

static void addCondition(const Expr *Test, bool Holds, bool IsLoop,
                         SmallVectorImpl<Condition> &Result) {
  if (!Test)
    return;
  const Expr *Core = Test->IgnoreParenImpCasts();
  const auto *Hint = dyn_cast<CallExpr>(Core);
  if (const Expr *Negated = operandOf(Core, UO_LNot)) {
    addCondition(Negated, !Holds, IsLoop, Result);
  } else if (const auto *Binary = asBinary(Core, Holds ? BO_LAnd : BO_LOr)) {
    addCondition(Binary->getLHS(), Holds, IsLoop, Result);
    addCondition(Binary->getRHS(), Holds, IsLoop, Result);
  } else if (Hint && Hint->getBuiltinCallee() == Builtin::BI__builtin_expect) {
    addCondition(Hint->getArg(0), Holds, IsLoop, Result);
  } else {
    Result.push_back({Test, Holds, {}, IsLoop});
  }
}

/// Whether control plainly does not run past Statement.
static bool leaves(const Stmt *Statement) {
  if (const auto *Block = dyn_cast<CompoundStmt>(Statement))
    return !Block->body_empty() && leaves(Block->body_back());
  if (const auto *Label = dyn_cast<SwitchCase>(Statement))
    return leaves(Label->getSubStmt());
  if (const auto *Called = dyn_cast<CallExpr>(Statement))
    return Called->getDirectCallee() && Called->getDirectCallee()->isNoReturn();
  return isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(Statement);
}

/// What Switch tests, given the labels from which code is reached.
static void addCases(const SwitchStmt &Switch,
                     ArrayRef<const SwitchCase *> Labels,
                     const ASTContext &Context,
                     SmallVectorImpl<Condition> &Result) {
  Condition Chosen{Switch.getCond(),
                   llvm::none_of(Labels, llvm::IsaPred<DefaultStmt>)};
  for (const SwitchCase *Label = Switch.getSwitchCaseList(); Label;
       Label = Label->getNextSwitchCase()) {
    const auto *Case = dyn_cast<CaseStmt>(Label);
    if (!Case || llvm::is_contained(Labels, Label) != Chosen.Holds)
      continue;
    std::optional<int64_t> Value = constantOf(*Case->getLHS(), Context);
    if (!Value || Case->caseStmtIsGNURange())
      return;
    Chosen.Cases.push_back(*Value);
  }
  if (!Chosen.Cases.empty())
    Result.push_back(std::move(Chosen));
}

namespace {

/// Links each statement to the last one before it in its block that may jump or
/// be jumped to, so that a long block is not searched again for each.
class EarlierJumps {
public:
  explicit EarlierJumps(const Body &) {}

  const Stmt *before(const Stmt *Child, const CompoundStmt &Block) {
    if (!Links.contains(Child)) {
      const Stmt *Last = nullptr;
      for (const Stmt *Each : Block.body()) {
        Links[Each] = Last;
        const auto *If = dyn_cast<IfStmt>(Each);
        if (isa<SwitchCase, LabelStmt>(Each) ||
            leaves(If ? If->getThen() : Each))
          Last = Each;
      }
    }
    return Links.lookup(Child);
  }

private:
  llvm::DenseMap<const Stmt *, const Stmt *> Links;
};

} // namespace

static void addEarlierStatements(const Body &Code, const CompoundStmt &Block,
                                 const Stmt *Child,
                                 SmallVectorImpl<Condition> &Result) {
  SmallVector<const SwitchCase *> Labels;
  for (const Stmt *Next = Child; Next;
       Next = Code.get<EarlierJumps>().before(Next, Block)) {
    const Stmt *Statement = Next;
    if (!Labels.empty() && leaves(Statement))
      break;
    const Stmt *Labelled = Statement;
    while (const auto *Label = dyn_cast<SwitchCase>(Labelled))
      Labelled = Label->getSubStmt();
    if (isa<LabelStmt>(Labelled))
      return;
    if (const auto *If = dyn_cast<IfStmt>(Labelled);
        If && Statement != Child && Labels.empty() && leaves(If->getThen()))
      addCondition(If->getCond(), false, false, Result);
    for (; Statement != Labelled; Statement = Labels.back()->getSubStmt())
      Labels.push_back(cast<SwitchCase>(Statement));
  }
  if (const auto *Switch = dyn_cast_or_null<SwitchStmt>(Code.parent(Block));
      Switch && !Labels.empty())
    addCases(*Switch, Labels, Code.context(), Result);
}

SmallVector<Condition> conditionsOf(const Body &Code, const Stmt &Node) {
  SmallVector<Condition> Result;
  const Stmt *Child = &Node;
  for (; const Stmt *Parent = Code.parent(*Child); Child = Parent) {
    if (const auto *Block = dyn_cast<CompoundStmt>(Parent)) {
      addEarlierStatements(Code, *Block, Child, Result);
    } else if (const auto *If = dyn_cast<IfStmt>(Parent)) {
      if (Child == If->getThen() || Child == If->getElse())
        addCondition(If->getCond(), Child == If->getThen(), false, Result);
    } else if (const auto *Choice = dyn_cast<ConditionalOperator>(Parent)) {
      if (Child != Choice->getCond())
        addCondition(Choice->getCond(), Child == Choice->getLHS(), false,
                     Result);
    } else if (const auto *Binary = dyn_cast<BinaryOperator>(Parent)) {
      if (Binary->isLogicalOp() && Child == Binary->getRHS())
        addCondition(Binary->getLHS(), Binary->getOpcode() == BO_LAnd, false,
                     Result);
    } else if (const auto *While = dyn_cast<WhileStmt>(Parent)) {
      if (Child == While->getBody())
        addCondition(While->getCond(), true, true, Result);
    } else if (const auto *For = dyn_cast<ForStmt>(Parent)) {
      if (Child == For->getBody() || Child == For->getInc())
        addCondition(For->getCond(), true, true, Result);
    }
  }
  return Result;
}

bool isDead(ArrayRef<Condition> Conditions, const ASTContext &Context) {
  return llvm::any_of(Conditions, [&](const Condition &C) {
    if (C.Cases.empty())
      return constantTruth(*C.Test, Context) == !C.Holds;
    std::optional<int64_t> Value = constantOf(*C.Test, Context);
    return Value && llvm::is_contained(C.Cases, *Value) != C.Holds;
  });
}

bool neverRuns(const Body &Code, const Stmt &Node) {
  return !Code.position(Node) ||
         isDead(conditionsOf(Code, Node), Code.context());
}

/// Null unless Node branches or loops.
static const Expr *testOf(const Stmt &Node) {
  if (const auto *If = dyn_cast<IfStmt>(&Node))
    return If->getCond();
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(&Node))
    return isa<BinaryConditionalOperator>(Choice)
               ? cast<BinaryConditionalOperator>(Choice)->getCommon()
               : Choice->getCond();
  if (const auto *Switch = dyn_cast<SwitchStmt>(&Node))
    return Switch->getCond();
  if (const auto *While = dyn_cast<WhileStmt>(&Node))
    return While->getCond();
  if (const auto *For = dyn_cast<ForStmt>(&Node))
    return For->getCond();
  const auto *Binary = dyn_cast<BinaryOperator>(&Node);
  return Binary && Binary->isLogicalOp() ? Binary->getLHS() : nullptr;
}

bool isTested(const Body &Code, const Stmt &Node) {
  const Stmt *Child = &Node;
  for (; const Stmt *Parent = Code.parent(*Child); Child = Parent)
    if (testOf(*Parent) == Child)
      return true;
  return false;
}

bool isWithin(const Body &Code, const Stmt &Node, const Stmt &Whole) {
  const Stmt *Part = &Node;
  while (Part && Part != &Whole)
    Part = Code.parent(*Part);
  return Part != nullptr;
}

static bool isTruthValue(const Expr &Value) {
  // In C, a predicate returns an int.
  return Value.isKnownToHaveBooleanValue() ||
         (isa<CallExpr>(Value.IgnoreParenImpCasts()) &&
          Value.getType()->isSpecificBuiltinType(BuiltinType::Int));
}

bool decidesBranch(const Body &Code, const Stmt &Node) {
  if (isTested(Code, Node))
    return true;
  for (const auto &[Variable, Info] : Code.get<Locals>().all())
    for (const Write &W : Info.Writes)
      if (W.Value && isTruthValue(*W.Value) && isWithin(Code, Node, *W.Value))
        return llvm::any_of(Info.Reads, [&](const DeclRefExpr *Read) {
          return isTested(Code, *Read);
        });
  return false;
}

} // namespace attrlint

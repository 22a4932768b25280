//===- ExitGraph.cpp - How control can leave a function -------------------===//

#include "ExitGraph.h"
#include "CallEffect.h"
#include "Configuration.h"
#include "attrlint/Analysis/Constants.h"
#include "attrlint/Analysis/Syntax.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace attrlint {

namespace {

class Builder {
public:
  Builder(const FunctionDecl &Function, Unit &U)
      : Function(Function), U(U), Names(U.get<Functions>()),
        Build(Function, U) {}

  ExitGraph build() {
    Graph.Function = Names.refTo(Function);
    Here = add({});
    if (Function.hasAttr<NakedAttr>() ||
        Function.hasAttr<AnalyzerNoReturnAttr>() ||
        isa<CoroutineBodyStmt>(Function.getBody()) || Build.hidesControlFlow())
      doubt();
    else
      visitBody();
    leave({Step::Return, U.locate(Function.getEndLoc())});
    llvm::sort(Graph.Edges);
    return std::move(Graph);
  }

private:
  using Step = ExitGraph::Step;
  /// A step, or nowhere for code that control does not reach.
  using Point = std::optional<unsigned>;

  unsigned add(Step New) {
    Graph.Steps.push_back(std::move(New));
    return Graph.Steps.size() - 1;
  }
  void connect(Point From, unsigned To, bool IsCertain = true) {
    if (From)
      Graph.Edges.push_back({*From, To, IsCertain});
  }
  Point after(Point From, Step New, bool IsCertain = true) {
    if (!From)
      return From;
    unsigned To = add(std::move(New));
    connect(From, To, IsCertain);
    return To;
  }
  void doubt() { Here = after(Here, {}, /*IsCertain=*/false); }
  void leave(Step Last) {
    after(std::exchange(Here, std::nullopt), std::move(Last));
  }
  void jump(unsigned To) { connect(std::exchange(Here, std::nullopt), To); }
  void enter(unsigned To) {
    connect(Here, To);
    Here = To;
  }
  void join(Point Other) {
    if (!Here || !Other || Here == Other)
      Here = Here ? Here : Other;
    else if (Point Both = after(Here, {}))
      connect(Other, *(Here = Both));
  }

  unsigned labelled(const LabelDecl *Label) {
    auto [Known, IsNew] = Labels.try_emplace(Label);
    if (IsNew)
      Known->second = add({});
    return Known->second;
  }

  /// Evaluates Test, which may be null, and goes on where it holds. Returns
  /// where it fails.
  Point branch(const Expr *Test, SourceLocation Keyword) {
    visit(Test);
    std::optional<bool> Truth = Test ? constantTruth(*Test, U.context()) : true;
    if (!Truth)
      return Here;
    bool IsFixed = !Test || Build.isFixed(*Test, Keyword);
    Point Untaken =
        IsFixed ? std::nullopt : after(Here, {}, /*IsCertain=*/false);
    return *Truth ? Untaken : std::exchange(Here, Untaken);
  }

  void visitChoice(const Expr *Test, SourceLocation Keyword, const Stmt *Then,
                   const Stmt *Else) {
    Point Otherwise = Test ? branch(Test, Keyword) : Here;
    visit(Then);
    std::swap(Here, Otherwise);
    visit(Else);
    join(Otherwise);
  }

  /// Variable is declared by the test, before each round.
  void visitLoop(const Stmt &Loop, const DeclStmt *Variable, const Expr *Test,
                 ArrayRef<const Stmt *> Body, const Stmt *Next) {
    SourceLocation Keyword = Loop.getBeginLoc();
    Point Start = Here;
    SmallVector<Point> Breaks, Continues;
    llvm::SaveAndRestore InLoop(BreakPoints, &Breaks),
        InBody(ContinuePoints, &Continues);
    bool TestsLast = isa<DoStmt>(Loop);
    // A label can lead into the body, so the head is a step even in dead code.
    unsigned Head = add({});
    enter(Head);
    visit(Variable);
    Point Done = TestsLast ? std::nullopt : branch(Test, Keyword);
    for (const Stmt *Each : Body)
      visit(Each);
    for (Point Each : Continues)
      join(Each);
    visit(Next);
    if (TestsLast)
      Done = branch(Test, Keyword);
    if (!Done && Here) {
      if (llvm::none_of(Breaks, [](Point Each) { return Each; }))
        Graph.Steps[Head] = {Step::Loop, U.locate(Keyword)};
      if (Build.comesFromVariableMacro(Keyword))
        Done = after(Start, {}, /*IsCertain=*/false);
    }
    jump(Head);
    Here = Done;
    for (Point Each : Breaks)
      join(Each);
  }

  void visitSwitch(const SwitchStmt &Switch) {
    visit(Switch.getInit());
    visit(Switch.getConditionVariableDeclStmt());
    visit(Switch.getCond());
    if (constantOf(*Switch.getCond(), U.context()))
      doubt();
    SmallVector<Point> Breaks;
    llvm::SaveAndRestore InSwitch(BreakPoints, &Breaks);
    llvm::SaveAndRestore Dispatching(Dispatch,
                                     std::exchange(Here, std::nullopt));
    visit(Switch.getBody());
    const SwitchCase *Label = Switch.getSwitchCaseList();
    while (Label && !isa<DefaultStmt>(Label))
      Label = Label->getNextSwitchCase();
    if (!Label)
      join(after(Dispatch, {}, !Switch.isAllEnumCasesCovered()));
    for (Point Each : Breaks)
      join(Each);
  }

  void visitTry(const CXXTryStmt &Try) {
    Point Start = Here;
    bool Before = std::exchange(MayThrow, false);
    visit(Try.getTryBlock());
    Point Thrown =
        MayThrow ? Start
                 : after(Start, {Step::NoThrow, U.locate(Try.getTryLoc())});
    for (unsigned Index = 0; Index < Try.getNumHandlers(); ++Index) {
      Point End = std::exchange(Here, Thrown);
      visit(Try.getHandler(Index)->getHandlerBlock());
      join(End);
    }
    MayThrow |= Before;
  }

  /// Adds a step that may not go on. A build that defines its macro or its
  /// callee otherwise may lack it.
  void pass(Step New, SourceLocation Loc,
            const FunctionDecl *Callee = nullptr) {
    if (!Here)
      return;
    New.At = U.locate(Loc);
    New.IsOptional = Build.comesFromVariableMacro(Loc) ||
                     (Callee && Callee->getReturnType()->isVoidType() &&
                      Build.hasStandIn(*Callee));
    Point Without =
        New.IsOptional ? after(Here, {}, /*IsCertain=*/false) : std::nullopt;
    if (New.Kind == Step::Stop)
      leave(std::move(New));
    else
      Here = after(Here, std::move(New));
    join(Without);
  }

  void call(const Call &Called, SourceLocation Loc) {
    const FunctionDecl *Callee = Called.Callee;
    MayThrow |= mayThrow(Called);
    auto Stop = [&](Step::Category Kind) {
      pass({.Kind = Kind,
            .Reason = Callee ? format("calls '{0}'", Callee->getNameAsString())
                             : "calls a noreturn pointer"},
           Loc, Callee);
    };
    switch (effectOf(Called, U)) {
    case CallEffect::Returns:
      return;
    case CallEffect::Stops:
      return Stop(Step::Stop);
    case CallEffect::StopsUndeclared:
      return Stop(Step::UndeclaredStop);
    case CallEffect::AsDefined:
      return pass(
          {.Kind = Step::Call, .Callee = Names.refTo(patternOf(*Callee))}, Loc,
          Callee);
    case CallEffect::Unknown:
      return doubt();
    }
  }

  /// A destructor that never returns ends every path that passes the
  /// construction, so it counts from there.
  void destroy(QualType Type, SourceLocation Loc) {
    const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
    if (!Class || !Class->hasDefinition() || !Class->getDestructor())
      return;
    // The result is built in place, and is the caller's to destroy.
    if (Class == Function.getReturnType()->getAsCXXRecordDecl())
      return doubt();
    call({.Callee = Class->getDestructor()}, Loc);
  }

  void visitChildren(const Stmt &Node) {
    forEachEvaluatedChild(Node, U.context(),
                          [this](const Stmt *Child) { visit(Child); });
  }

  /// Returns false if Node is no branch or loop.
  bool visitStructure(const Stmt &Node) {
    if (const auto *If = dyn_cast<IfStmt>(&Node)) {
      visit(If->getInit());
      visit(If->getConditionVariableDeclStmt());
      visitChoice(If->getCond(), If->getIfLoc(), If->getThen(), If->getElse());
    } else if (const auto *Choice =
                   dyn_cast<AbstractConditionalOperator>(&Node)) {
      if (const auto *Short = dyn_cast<BinaryConditionalOperator>(Choice))
        visit(Short->getCommon());
      visitChoice(Choice->getCond(), Choice->getQuestionLoc(),
                  Choice->getTrueExpr(), Choice->getFalseExpr());
    } else if (const auto *Logic = dyn_cast<BinaryOperator>(&Node);
               Logic && Logic->isLogicalOp()) {
      bool IsAnd = Logic->getOpcode() == BO_LAnd;
      visitChoice(Logic->getLHS(), Logic->getOperatorLoc(),
                  IsAnd ? Logic->getRHS() : nullptr,
                  IsAnd ? nullptr : Logic->getRHS());
    } else if (const auto *While = dyn_cast<WhileStmt>(&Node)) {
      visitLoop(Node, While->getConditionVariableDeclStmt(), While->getCond(),
                While->getBody(), nullptr);
    } else if (const auto *Do = dyn_cast<DoStmt>(&Node)) {
      visitLoop(Node, nullptr, Do->getCond(), Do->getBody(), nullptr);
    } else if (const auto *For = dyn_cast<ForStmt>(&Node)) {
      visit(For->getInit());
      visitLoop(Node, For->getConditionVariableDeclStmt(), For->getCond(),
                For->getBody(), For->getInc());
    } else if (const auto *Each = dyn_cast<CXXForRangeStmt>(&Node)) {
      visit(Each->getInit());
      visit(Each->getRangeInit());
      visit(Each->getBeginStmt());
      visit(Each->getEndStmt());
      // In a template, the condition does not exist yet.
      visitLoop(Node, nullptr,
                Each->getCond() ? Each->getCond() : Each->getRangeInit(),
                {Each->getLoopVarStmt(), Each->getBody()}, Each->getInc());
    } else if (const auto *Switch = dyn_cast<SwitchStmt>(&Node)) {
      visitSwitch(*Switch);
    } else if (const auto *Try = dyn_cast<CXXTryStmt>(&Node)) {
      visitTry(*Try);
    } else {
      return false;
    }
    return true;
  }

  /// Returns false if Node is no jump or label.
  bool visitJump(const Stmt &Node) {
    if (const auto *Label = dyn_cast<LabelStmt>(&Node)) {
      enter(labelled(Label->getDecl()));
      Graph.Steps[*Here].At = U.locate(Label->getIdentLoc());
      visit(Label->getSubStmt());
    } else if (const auto *Case = dyn_cast<SwitchCase>(&Node)) {
      join(Dispatch);
      visit(Case->getSubStmt());
    } else if (const auto *Goto = dyn_cast<GotoStmt>(&Node)) {
      unsigned Target = labelled(Goto->getLabel());
      // A label has its place once it is passed, so this jumps back.
      if (Graph.Steps[Target].At)
        Graph.Steps[Target].Kind = Step::Loop;
      jump(Target);
    } else if (isa<BreakStmt, ContinueStmt>(Node)) {
      if (auto *Points = isa<BreakStmt>(Node) ? BreakPoints : ContinuePoints)
        Points->push_back(std::exchange(Here, std::nullopt));
    } else if (const auto *Return = dyn_cast<ReturnStmt>(&Node)) {
      visit(Return->getRetValue());
      Graph.ReturnStatement = U.locate(Return->getReturnLoc());
      leave({Step::Return, Graph.ReturnStatement});
    } else if (isa<IndirectGotoStmt>(Node)) {
      doubt();
      leave({Step::Return});
    } else if (const auto *Asm = dyn_cast<GCCAsmStmt>(&Node)) {
      doubt();
      for (const AddrLabelExpr *Target : Asm->labels())
        connect(Here, labelled(Target->getLabel()));
    } else {
      return false;
    }
    return true;
  }

  void visitOperation(const Stmt &Node) {
    visitChildren(Node);
    MayThrow |=
        isa<CXXThrowExpr, CXXNewExpr, CXXDynamicCastExpr, CXXTypeidExpr>(Node);
    const auto *E = dyn_cast<Expr>(&Node);
    if (isa<CXXThrowExpr>(Node)) {
      pass({.Kind = Step::Stop, .Reason = "throws"}, Node.getBeginLoc());
    } else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&Node)) {
      visit(Default->getExpr());
    } else if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(&Node)) {
      destroy(Temporary->getType(), Temporary->getBeginLoc());
    } else if (isa<DeclStmt>(Node)) {
      for (const VarDecl *Variable : variablesIn(&Node))
        if (Variable->hasLocalStorage())
          destroy(Variable->getType(), Variable->getLocation());
    } else if (std::optional<Call> Called = asCall(Node)) {
      call(*Called, Called->Node->getExprLoc());
    } else if (isa<RecoveryExpr>(Node) ||
               (E && E->isTypeDependent() && !isa<DeclRefExpr>(E))) {
      MayThrow = true;
      doubt();
    }
  }

  void visit(const Stmt *Node) {
    if (!Node)
      return;
    Point Without = Build.isConditional(*Node)
                        ? after(Here, {}, /*IsCertain=*/false)
                        : std::nullopt;
    if (!visitStructure(*Node) && !visitJump(*Node))
      visitOperation(*Node);
    join(Without);
  }

  void visitBody() {
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
      for (const CXXCtorInitializer *Initializer : Constructor->inits())
        visit(Initializer->getInit());
    visit(Function.getBody());
  }

  const FunctionDecl &Function;
  Unit &U;
  Functions &Names;
  Configuration Build;
  ExitGraph Graph;
  Point Here, Dispatch;
  SmallVector<Point> *BreakPoints = nullptr, *ContinuePoints = nullptr;
  llvm::DenseMap<const LabelDecl *, unsigned> Labels;
  bool MayThrow = false;
};

} // namespace

ExitGraph buildExitGraph(const FunctionDecl &Function, Unit &U) {
  return Builder(Function, U).build();
}

} // namespace attrlint

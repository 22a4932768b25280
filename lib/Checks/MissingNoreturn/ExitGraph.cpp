//===- ExitGraph.cpp - How control can leave a function -------------------===//

#include "ExitGraph.h"
#include "Configuration.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Conditions.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace attrlint {

/// Whether a call of a library function that is not noreturn surely comes back.
static bool libraryCallReturns(const Call &Called) {
  const FunctionDecl &Callee = *Called.Callee;
  StringRef Name = libraryName(Callee);
  if (Name.starts_with("exec") || Name.starts_with("error") ||
      llvm::is_contained<StringRef>({"raise", "kill", "pthread_kill", "pause",
                                     "reboot", "syscall", "setcontext",
                                     "swapcontext", "debugtrap", "eh_return",
                                     "fexecve", "assume"},
                                    Name))
    return false;
  // It may run a callback.
  if (Callee.getOverloadedOperator() == OO_Call ||
      llvm::any_of(Called.Arguments, [](const Expr *Operand) {
        const CXXRecordDecl *Class = Operand->getType()->getAsCXXRecordDecl();
        return Operand->getType()->isFunctionPointerType() ||
               Operand->getType()->isFunctionType() ||
               (Class && Class->isLambda());
      }))
    return false;
  // A vendor's `void reset(void)` is as unknown as the user's.
  return !Callee.getReturnType()->isVoidType() || Callee.getBuiltinID() != 0 ||
         Callee.hasAttr<NoThrowAttr>() || !Callee.isExternC();
}

static bool cannotThrow(const FunctionDecl &Callee) {
  const auto *Prototype = Callee.getType()->getAs<FunctionProtoType>();
  return Callee.hasAttr<NoThrowAttr>() ||
         (Prototype &&
          !isUnresolvedExceptionSpec(Prototype->getExceptionSpecType()) &&
          Prototype->isNothrow());
}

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
  void obstruct(SourceLocation Loc, StringRef Why) {
    if (Graph.Obstacle.Message.empty())
      Graph.Obstacle = {U.locate(Loc), Why.str()};
  }

  unsigned labelled(const LabelDecl *Label) {
    auto [Known, IsNew] = Labels.try_emplace(Label);
    if (IsNew)
      Known->second = add({Step::Loop, U.locate(Label->getLocation())});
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

  void visitLoop(const Stmt &Loop, const Expr *Test, const Stmt *Body,
                 const Stmt *Next) {
    SourceLocation Keyword = Loop.getBeginLoc();
    Point Start = Here;
    SmallVector<Point> Breaks, Continues;
    llvm::SaveAndRestore InLoop(BreakPoints, &Breaks),
        InBody(ContinuePoints, &Continues);
    bool TestsLast = isa<DoStmt>(Loop);
    // A label can lead into the body, so the head is a step even in dead code.
    unsigned Head = add({});
    enter(Head);
    Point Done = TestsLast ? std::nullopt : branch(Test, Keyword);
    visit(Body);
    for (Point Each : Continues)
      join(Each);
    visit(Next);
    if (TestsLast)
      Done = branch(Test, Keyword);
    if (!Done && Here) {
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
    if (!MayThrow)
      obstruct(Try.getTryLoc(), "compilers take this handler to be reachable");
    Point Thrown =
        MayThrow ? after(Start, {}, /*IsCertain=*/false) : std::nullopt;
    for (unsigned Index = 0; Index < Try.getNumHandlers(); ++Index) {
      Point End = std::exchange(Here, Thrown);
      visit(Try.getHandler(Index)->getHandlerBlock());
      join(End);
    }
    MayThrow |= Before;
  }

  /// Adds a step that may not go on. In a build that defines its macro
  /// otherwise, it may be missing.
  void pass(Step New, SourceLocation Loc) {
    if (!Here)
      return;
    Point Without = Build.comesFromVariableMacro(Loc)
                        ? after(Here, {}, /*IsCertain=*/false)
                        : std::nullopt;
    New.At = U.locate(Loc);
    if (New.Kind == Step::Stop)
      leave(std::move(New));
    else
      Here = after(Here, std::move(New));
    join(Without);
  }

  /// glibc's error() exits if its first argument is not zero.
  bool isFatalError(const Call &Called) {
    return (Called.name() == "error" || Called.name() == "error_at_line") &&
           Called.Callee->isVariadic() && Called.Callee->getNumParams() >= 3 &&
           Called.parameterType(0)->isIntegerType() &&
           Called.Callee->isExternC() &&
           constantOf(*Called.Arguments[0], U.context()).value_or(0) != 0 &&
           Names.isLibrary(*Called.Callee);
  }

  void call(const Call &Called, SourceLocation Loc) {
    const FunctionDecl *Callee = Called.Callee;
    MayThrow |= !Callee || !cannotThrow(*Callee);
    if (!Callee) {
      QualType Target =
          cast<CallExpr>(Called.Node)->getCallee()->getType()->getPointeeType();
      const auto *Type =
          Target.isNull() ? nullptr : Target->getAs<FunctionType>();
      return Type && Type->getNoReturnAttr()
                 ? pass({.Kind = Step::Stop,
                         .Reason = "calls a noreturn pointer"},
                        Loc)
                 : doubt();
    }
    if (Callee->isTrivial())
      return;
    if (isVirtual(*Callee) && !isa<CXXDestructorDecl>(Callee))
      return doubt();
    bool IsFatalError = isFatalError(Called);
    if (IsFatalError)
      obstruct(Loc, "compilers do not know that this call exits");
    if (Callee->getMostRecentDecl()->isNoReturn() || IsFatalError)
      pass({.Kind = Step::Stop,
            .Reason = format("calls '{0}'", Callee->getNameAsString())},
           Loc);
    else if (!Names.isLibrary(*Callee))
      pass({.Kind = Step::Call, .Callee = Names.refTo(patternOf(*Callee))},
           Loc);
    else if (!libraryCallReturns(Called))
      doubt();
  }

  /// A destructor that never returns ends every path that passes the
  /// construction, so it counts from there.
  void destroy(QualType Type, SourceLocation Loc) {
    const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
    if (Class && Class->hasDefinition() && Class->getDestructor())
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
      visitLoop(Node, While->getCond(), While->getBody(), nullptr);
    } else if (const auto *Do = dyn_cast<DoStmt>(&Node)) {
      visitLoop(Node, Do->getCond(), Do->getBody(), nullptr);
    } else if (const auto *For = dyn_cast<ForStmt>(&Node)) {
      visit(For->getInit());
      visitLoop(Node, For->getCond(), For->getBody(), For->getInc());
    } else if (const auto *Each = dyn_cast<CXXForRangeStmt>(&Node)) {
      // In a template, the condition does not exist yet.
      visit(Each->getRangeInit());
      visitLoop(Node, Each->getCond() ? Each->getCond() : Each->getRangeInit(),
                Each->getBody(), nullptr);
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
      visit(Label->getSubStmt());
    } else if (const auto *Case = dyn_cast<SwitchCase>(&Node)) {
      join(Dispatch);
      visit(Case->getSubStmt());
    } else if (const auto *Goto = dyn_cast<GotoStmt>(&Node)) {
      jump(labelled(Goto->getLabel()));
    } else if (isa<BreakStmt, ContinueStmt>(Node)) {
      if (auto *Points = isa<BreakStmt>(Node) ? BreakPoints : ContinuePoints)
        Points->push_back(std::exchange(Here, std::nullopt));
    } else if (const auto *Return = dyn_cast<ReturnStmt>(&Node)) {
      visit(Return->getRetValue());
      obstruct(Return->getReturnLoc(), "compilers warn about this 'return'");
      leave(
          {Step::Return, Here ? U.locate(Return->getReturnLoc()) : Location()});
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
    } else if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(&Node)) {
      destroy(Temporary->getType(), Temporary->getBeginLoc());
    } else if (const auto *Declaration = dyn_cast<DeclStmt>(&Node)) {
      for (const Decl *D : Declaration->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D);
            Variable && Variable->hasLocalStorage())
          destroy(Variable->getType(), Variable->getLocation());
    } else if (std::optional<Call> Called = asCall(Node)) {
      call(*Called, Called->Node->getExprLoc());
    } else if (isa<RecoveryExpr>(Node) || (E && E->isTypeDependent())) {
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

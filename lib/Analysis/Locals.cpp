//===- Locals.cpp - What a function's variables hold ----------------------===//

#include "attrlint/Analysis/Locals.h"
#include "attrlint/Analysis/Syntax.h"
#include "clang/Analysis/CFG.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace attrlint {

using Writes = SmallVector<const Write *, 2>;

/// A read that more writes reach is unknown. Otherwise a long run of
/// conditional assignments would take cubic time.
constexpr size_t MostWrites = 256;

/// Searches the control-flow graph backwards from a read.
struct Locals::Flow {
  Flow(const FunctionDecl &Function, const Locals &Owner) {
    CFG::BuildOptions Options;
    Options.AddInitializers = true;
    Graph = CFG::buildCFG(&Function, Function.getBody(),
                          &Function.getASTContext(), Options.setAllAlwaysAdd());
    if (!Graph)
      return;
    for (const CFGBlock *Block : *Graph) {
      for (auto [Index, Element] : llvm::enumerate(*Block)) {
        std::optional<CFGStmt> Statement = Element.getAs<CFGStmt>();
        if (!Statement)
          continue;
        // The graph gives each variable a declaration statement of its own.
        const auto *Declaration = dyn_cast<DeclStmt>(Statement->getStmt());
        Places[Declaration
                   ? static_cast<const void *>(*Declaration->decl_begin())
                   : Statement->getStmt()] = {Block, Index + 1};
      }
    }
    for (const auto &[Variable, Info] : Owner.all()) {
      for (const Write &W : Info.Writes) {
        Place At = W.How == Write::Entry   ? Place{&Graph->getEntry(), 0}
                   : isa<DeclStmt>(W.Node) ? Places.lookup(Variable)
                                           : Places.lookup(W.Node);
        WritesIn[{Variable, At.first}].emplace_back(At.second, &W);
      }
    }
    for (auto &[Where, InBlock] : WritesIn)
      llvm::sort(InBlock);
  }

  const Write *lastWrite(const Decl *Variable, const CFGBlock *Block,
                         size_t Before = SIZE_MAX) const {
    auto Found = WritesIn.find({Variable, Block});
    if (Found == WritesIn.end())
      return nullptr;
    const auto *After = llvm::partition_point(
        Found->second, [&](auto Each) { return Each.first < Before; });
    return After == Found->second.begin() ? nullptr : After[-1].second;
  }

  Writes reaching(const DeclRefExpr &Read) {
    const Decl *Variable = Read.getDecl();
    auto [Start, Index] = Places.lookup(&Read);
    if (!Start)
      return {};
    if (const Write *Last = lastWrite(Variable, Start, Index))
      return {Last};
    if (!AtEntry.contains({Variable, Start})) {
      Writes Found = search(Variable, Start);
      AtEntry[{Variable, Start}] = std::move(Found);
    }
    const Writes &Known = AtEntry[{Variable, Start}];
    return Known.size() > MostWrites ? Writes() : Known;
  }

  /// Stops at each block that an earlier search started from.
  Writes search(const Decl *Variable, const CFGBlock *Start) const {
    llvm::SetVector<const Write *, Writes> Found;
    llvm::BitVector Seen(Graph->getNumBlockIDs());
    SmallVector<const CFGBlock *> Pending{Start};
    while (!Pending.empty() && Found.size() <= MostWrites) {
      for (const CFGBlock *Earlier : Pending.pop_back_val()->preds()) {
        if (!Earlier || Seen[Earlier->getBlockID()])
          continue;
        Seen.set(Earlier->getBlockID());
        if (const Write *Last = lastWrite(Variable, Earlier))
          Found.insert(Last);
        else if (auto Known = AtEntry.find({Variable, Earlier});
                 Known != AtEntry.end())
          Found.insert_range(Known->second);
        else
          Pending.push_back(Earlier);
      }
    }
    return Found.takeVector();
  }

  using Place = std::pair<const CFGBlock *, size_t>;
  using VariableInBlock = std::pair<const Decl *, const CFGBlock *>;
  std::unique_ptr<CFG> Graph;
  llvm::DenseMap<const void *, Place> Places;
  llvm::DenseMap<VariableInBlock,
                 SmallVector<std::pair<size_t, const Write *>, 1>>
      WritesIn;
  llvm::DenseMap<VariableInBlock, Writes> AtEntry;
};

static bool isTracked(const VarDecl &Variable) {
  return Variable.hasLocalStorage() && Variable.getType()->isScalarType();
}

Locals::Locals(const Body &Code) : Code(Code) {
  if (const FunctionDecl *Function = Code.function())
    for (const ParmVarDecl *Parameter : Function->parameters())
      if (isTracked(*Parameter))
        Variables[Parameter].Writes.push_back({Write::Entry, Parameter});

  for (auto [Position, Node] : llvm::enumerate(Code.nodes())) {
    if (const auto *Reference = dyn_cast<DeclRefExpr>(Node)) {
      classify(*Reference, Position);
    } else {
      for (const VarDecl *Variable : variablesIn(Node))
        if (isTracked(*Variable) && Variable->hasInit())
          Variables[Variable].Writes.push_back(
              {Write::Assignment, Variable, Node, Variable->getInit()});
    }
  }
}

Locals::~Locals() = default;

void Locals::classify(const DeclRefExpr &Reference, unsigned Position) {
  const auto *Variable = dyn_cast<VarDecl>(Reference.getDecl());
  if (!Variable || !isTracked(*Variable) ||
      Reference.refersToEnclosingVariableOrCapture())
    return;
  Local &Info = Variables[Variable];
  const Stmt *User = Code.userAt(Position);
  const auto *Unary = dyn_cast_or_null<UnaryOperator>(User);
  const auto *Binary = dyn_cast_or_null<BinaryOperator>(User);
  const auto *Cast = dyn_cast_or_null<CastExpr>(User);
  const auto *Called = dyn_cast_or_null<CallExpr>(User);

  if (Binary && Binary->getOpcode() == BO_Assign) {
    Info.Writes.push_back(
        {Write::Assignment, Variable, User, Binary->getRHS()});
    return;
  }
  if (operandOf(User, UO_AddrOf)) {
    do
      User = Code.user(*User);
    while (isa_and_nonnull<CastExpr>(User));
    if (isa_and_nonnull<CallExpr>(User))
      Info.Writes.push_back({Write::OutArgument, Variable, User});
    else
      Info.Escapes = true;
    return;
  }

  Info.Reads.push_back(&Reference);
  if ((Unary && Unary->isIncrementDecrementOp()) ||
      (Binary && Binary->isCompoundAssignmentOp()))
    Info.Writes.push_back({Write::Step, Variable, User});
  else if (Cast)
    Info.Escapes |= Cast->isGLValue() && !Cast->getType().isConstQualified();
  else if (isa_and_nonnull<ConditionalOperator>(User))
    Info.Escapes |= !isa_and_nonnull<ImplicitCastExpr>(Code.user(*User));
  // va_start takes a parameter as an lvalue, and leaves it alone.
  else if (!Called || !Called->getBuiltinCallee())
    Info.Escapes |= !Variable->getType().isConstQualified();
}

const Local *Locals::find(const Decl *Variable) const {
  auto Found = Variables.find(dyn_cast_or_null<VarDecl>(Variable));
  return Found == Variables.end() ? nullptr : &Found->second;
}

Writes Locals::reaching(const DeclRefExpr &Read) {
  const Local *Info = find(Read.getDecl());
  if (!Info || Info->Escapes || Info->Writes.empty())
    return {};
  if (Info->Writes.size() == 1)
    return {&Info->Writes.front()};
  if (!Code.function())
    return {};
  if (!Graph)
    Graph = std::make_unique<Flow>(*Code.function(), *this);
  return Graph->reaching(Read);
}

const Expr &Locals::resolve(const Expr &E) {
  // The bound ends cycles such as `int n = n;`.
  constexpr unsigned MostHops = 16;
  const Expr *Current = E.IgnoreParenCasts();
  for (unsigned Hops = 0; Hops < MostHops; ++Hops) {
    const auto *Read = dyn_cast<DeclRefExpr>(Current);
    Writes Seen = Read ? reaching(*Read) : Writes();
    if (Seen.size() != 1 || !Seen.front()->Value)
      break;
    Current = Seen.front()->Value->IgnoreParenCasts();
  }
  return *Current;
}

const ParmVarDecl *Locals::unchangedParameter(const Expr &E) {
  const auto *Read = dyn_cast<DeclRefExpr>(&resolve(E));
  if (!Read || !isa<ParmVarDecl>(Read->getDecl()))
    return nullptr;
  Writes Seen = reaching(*Read);
  return Seen.size() == 1 && Seen.front()->How == Write::Entry
             ? cast<ParmVarDecl>(Read->getDecl())
             : nullptr;
}

} // namespace attrlint

//===- Verdicts.cpp - Which functions return ------------------------------===//

#include "Verdicts.h"

namespace attrlint {

using Step = ExitGraph::Step;

/// Whether control ends at Each although the graph, like compilers, goes on.
static bool isHiddenEnd(const Step &Each) {
  return Each.Kind == Step::UndeclaredStop || Each.Kind == Step::NoThrow;
}

/// The steps that control reaches, in order, if it passes the calls that Passes
/// allows.
static std::vector<const Step *>
reachable(const ExitGraph &Graph, bool OnlyCertain,
          llvm::function_ref<bool(const Step &)> Passes) {
  std::vector<bool> Seen(Graph.Steps.size());
  Seen[0] = true;
  for (SmallVector<unsigned> Pending{0}; !Pending.empty();) {
    unsigned From = Pending.pop_back_val();
    const Step &Current = Graph.Steps[From];
    if (Current.Kind == Step::Call ? !Passes(Current) : isHiddenEnd(Current))
      continue;
    for (auto Edge =
             llvm::lower_bound(Graph.Edges, ExitGraph::Edge{From, 0, false});
         Edge != Graph.Edges.end() && Edge->From == From; ++Edge) {
      if (!Seen[Edge->To] && (Edge->IsCertain || !OnlyCertain)) {
        Seen[Edge->To] = true;
        Pending.push_back(Edge->To);
      }
    }
  }
  std::vector<const Step *> Result;
  for (auto [Each, IsSeen] : llvm::zip(Graph.Steps, Seen))
    if (IsSeen)
      Result.push_back(&Each);
  return Result;
}

static const Step *firstReturn(ArrayRef<const Step *> Steps) {
  const auto *Found = llvm::find_if(
      Steps, [](const Step *Each) { return Each->Kind == Step::Return; });
  return Found == Steps.end() ? nullptr : *Found;
}

/// The steps from which a return is reached. The search goes backwards, and not
/// past a step that Blocks.
static llvm::DenseSet<const Step *>
leadingToReturn(const ExitGraph &Graph,
                llvm::function_ref<bool(const Step &)> Blocks) {
  std::vector<SmallVector<unsigned, 2>> Sources(Graph.Steps.size());
  for (const ExitGraph::Edge &Edge : Graph.Edges)
    Sources[Edge.To].push_back(Edge.From);
  SmallVector<unsigned> Pending;
  for (auto [Index, Each] : llvm::enumerate(Graph.Steps))
    if (Each.Kind == Step::Return)
      Pending.push_back(Index);
  llvm::DenseSet<const Step *> Result;
  while (!Pending.empty())
    if (unsigned To = Pending.pop_back_val();
        Result.insert(&Graph.Steps[To]).second && !Blocks(Graph.Steps[To]))
      Pending.append(Sources[To]);
  return Result;
}

namespace {

class Judge {
public:
  explicit Judge(const Program &Linked)
      : Linked(Linked), Graphs(Linked.byDefinition<ExitGraph>()),
        Callees(Linked.callGraph<ExitGraph>([](const ExitGraph &Graph) {
          return llvm::map_range(Graph.Steps, std::mem_fn(&Step::Callee));
        })),
        Verdicts(Graphs.size()) {}

  std::vector<Verdict> run() {
    solveBottomUp(Callees, [this](FunctionId Id) { return proveReturn(Id); });
    solveBottomUp(Callees, [this](FunctionId Id) { return castDoubt(Id); });
    solveBottomUp(Callees, [this](FunctionId Id) { return explain(Id); });
    for (auto [Variants, Result] : llvm::zip(Graphs, Verdicts)) {
      for (const ExitGraph *Graph : Variants) {
        if (!Result.MayReturn)
          findReliances(*Graph, Result);
        else if (const Step *Exit = firstReturn(certainSteps(*Graph)))
          Result.ReturnsAt = Exit->At;
      }
    }
    return std::move(Verdicts);
  }

private:
  bool mayReturn(const Step &Call) const {
    std::optional<FunctionId> Id = Linked.resolve(Call.Callee);
    return !Id || Verdicts[*Id].MayReturn;
  }

  bool alwaysReturns(const Step &Call) const {
    std::optional<FunctionId> Id = Linked.resolve(Call.Callee);
    return Id && Verdicts[*Id].AlwaysReturns;
  }

  std::vector<const Step *> possibleSteps(const ExitGraph &Graph) const {
    return reachable(Graph, /*OnlyCertain=*/false,
                     [this](const Step &Each) { return mayReturn(Each); });
  }

  std::vector<const Step *> certainSteps(const ExitGraph &Graph) const {
    return reachable(Graph, /*OnlyCertain=*/true,
                     [this](const Step &Each) { return alwaysReturns(Each); });
  }

  bool proveReturn(FunctionId Id) {
    if (Verdicts[Id].MayReturn)
      return false;
    return Verdicts[Id].MayReturn =
               Graphs[Id].empty() ||
               llvm::any_of(Graphs[Id], [&](const ExitGraph *Graph) {
                 return firstReturn(possibleSteps(*Graph));
               });
  }

  /// A callee that returns only for some arguments breaks no promise.
  bool castDoubt(FunctionId Id) {
    auto IsDoubtful = [&](const ExitGraph *Graph) {
      llvm::DenseSet<const Step *> Leaving =
          leadingToReturn(*Graph, isHiddenEnd);
      return llvm::any_of(possibleSteps(*Graph),
                          [&](const Step *Each) {
                            return !Leaving.contains(Each) ||
                                   Each->Kind == Step::UndeclaredStop ||
                                   (Each->Kind == Step::Call &&
                                    !alwaysReturns(*Each));
                          }) ||
             llvm::any_of(Graph->Edges,
                          [](ExitGraph::Edge E) { return !E.IsCertain; });
    };
    Verdict &Result = Verdicts[Id];
    if (!Result.AlwaysReturns || (Result.MayReturn && !Graphs[Id].empty() &&
                                  llvm::none_of(Graphs[Id], IsDoubtful)))
      return false;
    Result.AlwaysReturns = false;
    return true;
  }

  bool explain(FunctionId Id) {
    Verdict &Result = Verdicts[Id];
    if (Result.MayReturn)
      return false;
    auto Before = std::pair(Result.Story.has_value(), Result.Stops);
    StringRef Name = Linked.function(Id)->Name;
    // A reason to stop is better than a loop. Otherwise the first is kept.
    auto Offer = [&](bool Stops, Chain Story, const Step &Each,
                     StringRef Reason) {
      if (Result.Story && (Result.Stops || !Stops))
        return;
      Result.Story =
          Story.prepend({Each.At, format("'{0}' {1}", Name, Reason)});
      Result.Stops = Stops;
    };
    for (const ExitGraph *Graph : Graphs[Id]) {
      std::vector<const Step *> Possible = possibleSteps(*Graph);
      for (const Step *Each : llvm::reverse(Possible)) {
        if (Each->IsOptional)
          continue;
        std::optional<FunctionId> Callee = Linked.resolve(Each->Callee);
        if (Each->Kind == Step::Stop || Each->Kind == Step::UndeclaredStop)
          Offer(true, {}, *Each, Each->Reason);
        else if (Each->Kind == Step::Loop)
          Offer(false, {}, *Each, "loops forever");
        else if (Callee && Verdicts[*Callee].Story)
          Offer(Verdicts[*Callee].Stops, *Verdicts[*Callee].Story, *Each,
                format("calls '{0}'", Each->Callee->Name));
      }
    }
    return Before != std::pair(Result.Story.has_value(), Result.Stops);
  }

  /// What compilers must be told, or cannot be, to agree that Graph never
  /// returns.
  void findReliances(const ExitGraph &Graph, Verdict &Result) const {
    if (Graph.ReturnStatement)
      Result.Obstacle = {Graph.ReturnStatement,
                         "compilers warn about this 'return'"};
    auto Ends = [this](const Step &Each) {
      return Each.Kind == Step::Call ? !mayReturn(Each) : isHiddenEnd(Each);
    };
    // Only the last end on each path matters.
    llvm::DenseSet<const Step *> Leaving = leadingToReturn(Graph, Ends);
    for (const Step &Each : Graph.Steps) {
      if (!Leaving.contains(&Each) || !Ends(Each))
        continue;
      if (Each.Kind == Step::Call)
        Result.Reliances.emplace_back(*Linked.resolve(Each.Callee), Each.At);
      else
        Result.Obstacle = {
            Each.At,
            Each.Kind == Step::NoThrow
                ? "compilers take the handlers to be reachable"
                : "compilers do not know that this call never returns"};
    }
  }

  const Program &Linked;
  std::vector<SmallVector<const ExitGraph *, 1>> Graphs;
  CallGraph Callees;
  std::vector<Verdict> Verdicts;
};

} // namespace

std::vector<Verdict> judgeExits(const Program &Linked) {
  return Judge(Linked).run();
}

} // namespace attrlint

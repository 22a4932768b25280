//===- Verdicts.cpp - Which functions return ------------------------------===//

#include "Verdicts.h"

namespace attrlint {

using Step = ExitGraph::Step;

/// The steps that control reaches, in order, if it passes the calls that Passes
/// allows.
static std::vector<const Step *>
reachable(const ExitGraph &Graph, bool OnlyCertain,
          llvm::function_ref<bool(const Step &)> Passes) {
  std::vector<bool> Seen(Graph.Steps.size());
  Seen[0] = true;
  for (SmallVector<unsigned> Pending{0}; !Pending.empty();) {
    unsigned From = Pending.pop_back_val();
    if (Graph.Steps[From].Kind == Step::Call && !Passes(Graph.Steps[From]))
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

namespace {

class Judge {
public:
  explicit Judge(const Program &Linked)
      : Linked(Linked), Graphs(Linked.byDefinition<ExitGraph>()),
        Callees(Graphs.size()), Verdicts(Graphs.size()) {
    for (auto [Variants, Ids] : llvm::zip(Graphs, Callees))
      for (const ExitGraph *Graph : Variants)
        for (const Step &Each : Graph->Steps)
          if (std::optional<FunctionId> Id = Linked.resolve(Each.Callee))
            Ids.push_back(*Id);
  }

  std::vector<Verdict> run() {
    solveBottomUp(Callees, [this](FunctionId Id) { return proveReturn(Id); });
    solveBottomUp(Callees, [this](FunctionId Id) { return castDoubt(Id); });
    solveBottomUp(Callees, [this](FunctionId Id) { return explain(Id); });
    for (auto [Variants, Result] : llvm::zip(Graphs, Verdicts))
      for (const ExitGraph *Graph : Variants)
        if (const Step *Exit = firstReturn(reachable(
                *Graph, /*OnlyCertain=*/true,
                [this](const Step &Each) { return alwaysReturns(Each); })))
          Result.ReturnsAt = Exit->At;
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
      std::vector<const Step *> Possible = possibleSteps(*Graph);
      return llvm::any_of(Possible,
                          [&](const Step *Each) {
                            return Each->Kind == Step::Stop ||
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
    Result.Reliances.clear();
    for (const ExitGraph *Graph : Graphs[Id]) {
      if (!Graph->Obstacle.Message.empty())
        Result.Obstacle = Graph->Obstacle;
      std::vector<const Step *> Possible = possibleSteps(*Graph);
      for (const Step *Each : llvm::reverse(Possible)) {
        std::optional<FunctionId> Callee = Linked.resolve(Each->Callee);
        if (Each->Kind == Step::Stop) {
          Offer(true, {}, *Each, Each->Reason);
        } else if (Each->Kind == Step::Loop) {
          Offer(false, {}, *Each, "loops forever");
        } else if (Callee && !Verdicts[*Callee].MayReturn) {
          Result.Reliances.emplace_back(*Callee, Each->At);
          if (const Verdict &Inner = Verdicts[*Callee]; Inner.Story)
            Offer(Inner.Stops, *Inner.Story, *Each,
                  format("calls '{0}'", Each->Callee->Name));
        }
      }
    }
    return Before != std::pair(Result.Story.has_value(), Result.Stops);
  }

  const Program &Linked;
  std::vector<SmallVector<const ExitGraph *, 1>> Graphs;
  std::vector<std::vector<FunctionId>> Callees;
  std::vector<Verdict> Verdicts;
};

} // namespace

std::vector<Verdict> judgeExits(const Program &Linked) {
  return Judge(Linked).run();
}

} // namespace attrlint

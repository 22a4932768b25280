//===- Program.cpp - The facts of all units, at the link step -------------===//

#include "attrlint/Analysis/Program.h"

namespace attrlint {

Program::Program(const Summary &Facts, bool IsWhole, SettingsProvider *Provider)
    : Facts(Facts), IsWhole(IsWhole), Provider(Provider) {
  for (const Definition &Defined : all<Definition>()) {
    const FunctionRef &Function = Defined.Function;
    if (ownDefinition(Function))
      continue;
    BySymbol[Function->Symbol].push_back(Definitions.size());
    Definitions.push_back(Function);
    if (Function->Symbol == "main")
      FilesWithMain.insert(Function->DefinedIn);
  }
}

ArrayRef<FunctionId> Program::withSymbol(StringRef Symbol) const {
  auto Found = BySymbol.find(Symbol);
  return Found == BySymbol.end() ? ArrayRef<FunctionId>() : Found->second;
}

std::optional<FunctionId>
Program::ownDefinition(const FunctionRef &Function) const {
  if (!Function)
    return std::nullopt;
  ArrayRef<FunctionId> Named = withSymbol(Function->Symbol);
  const FunctionId *Found = llvm::partition_point(Named, [&](FunctionId Id) {
    return Definitions[Id]->DefinedIn < Function->DefinedIn;
  });
  if (Found == Named.end() ||
      Definitions[*Found]->DefinedIn != Function->DefinedIn)
    return std::nullopt;
  return *Found;
}

/// Two headers that declare one symbol usually belong to two programs.
static bool haveDistinctHeaders(const FunctionInfo &A, const FunctionInfo &B) {
  return A.Header && B.Header && A.Header != B.Header;
}

std::optional<FunctionId> Program::resolve(const FunctionRef &Callee) const {
  if (!Callee)
    return std::nullopt;
  if (Callee->DefinedIn && !Callee->IsWeak)
    return ownDefinition(Callee);
  if (!Callee->IsExternal)
    return std::nullopt;

  bool HasManyPrograms = FilesWithMain.size() > 1;
  std::optional<FunctionId> Match;
  for (FunctionId Id : withSymbol(Callee->Symbol)) {
    const FunctionInfo &Candidate = *Definitions[Id];
    if (!Candidate.IsExternal || Candidate.IsWeak ||
        (HasManyPrograms && haveDistinctHeaders(*Callee, Candidate)))
      continue;
    if (Match)
      return std::nullopt;
    Match = Id;
  }
  // What stands beside one of many mains serves that program alone, unless a
  // header offers it to others.
  if (Match && HasManyPrograms &&
      FilesWithMain.contains(Definitions[*Match]->DefinedIn) &&
      (!Callee->Header || Callee->Header != Definitions[*Match]->Header))
    return std::nullopt;
  return Match;
}

bool Program::hasRival(FunctionId Id) const {
  const FunctionInfo &Own = *Definitions[Id];
  return Own.Header &&
         llvm::any_of(withSymbol(Own.Symbol), [&](FunctionId Other) {
           return Other != Id && Definitions[Other]->IsExternal &&
                  !haveDistinctHeaders(Own, *Definitions[Other]);
         });
}

/// A post-order, found without recursion since call chains can be very deep.
static std::vector<FunctionId>
calleesFirst(ArrayRef<std::vector<FunctionId>> Callees) {
  std::vector<FunctionId> Order;
  std::vector<bool> Seen(Callees.size());
  std::vector<std::pair<FunctionId, ArrayRef<FunctionId>>> Stack;
  auto Enter = [&](FunctionId Id) {
    if (!Seen[Id])
      Stack.emplace_back(Id, Callees[Id]);
    Seen[Id] = true;
  };
  for (FunctionId Root = 0; Root < Callees.size(); ++Root) {
    for (Enter(Root); !Stack.empty();) {
      if (auto &[Id, Rest] = Stack.back(); Rest.empty()) {
        Order.push_back(Id);
        Stack.pop_back();
      } else {
        Enter(Rest.consume_front());
      }
    }
  }
  return Order;
}

void solveBottomUp(ArrayRef<std::vector<FunctionId>> Callees,
                   llvm::function_ref<bool(FunctionId)> Update) {
  std::vector<FunctionId> Order = calleesFirst(Callees);
  // Functions are known by their rank in Order from here on.
  std::vector<std::vector<size_t>> Callers(Order.size());
  std::set<size_t> Pending;
  for (auto [Rank, Id] : llvm::enumerate(Order)) {
    Pending.insert(Pending.end(), Rank);
    for (FunctionId Callee : Callees[Id])
      Callers[Callee].push_back(Rank);
  }
  // Going round in sweeps lets a function with many callees wait for them all.
  for (size_t Next = 0; !Pending.empty();) {
    auto Found = Pending.lower_bound(Next);
    size_t Rank =
        Pending.extract(Found == Pending.end() ? Pending.begin() : Found)
            .value();
    if (Update(Order[Rank]))
      Pending.insert(Callers[Order[Rank]].begin(), Callers[Order[Rank]].end());
    Next = Rank + 1;
  }
}

} // namespace attrlint

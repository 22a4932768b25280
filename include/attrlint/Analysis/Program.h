//===- Program.h - The facts of all units, at the link step ---------------===//
//
// A database may hold several programs and configurations, so a symbol can have
// competing definitions. A call that cannot be bound to one is unknown.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_ANALYSIS_PROGRAM_H
#define ATTRLINT_ANALYSIS_PROGRAM_H

#include "attrlint/Analysis/FunctionRef.h"
#include "attrlint/Core/Finding.h"
#include "attrlint/Core/Settings.h"
#include "attrlint/Core/Summary.h"
#include "llvm/ADT/StringMap.h"

namespace attrlint {

/// Numbers the definitions of a program from 0.
using FunctionId = unsigned;

/// For each function, the functions that it depends on.
using CallGraph = std::vector<std::vector<FunctionId>>;

class Program {
public:
  Program(const Summary &Facts, bool IsWhole,
          SettingsProvider *Provider = nullptr);

  /// Only for a check that says that it needs more than facts.
  SettingsProvider &settings() const { return *Provider; }

  template <typename FactT> const std::set<FactT> &all() const {
    return Facts.all<FactT>();
  }
  /// The facts whose first member, First, is Key.
  template <typename FactT, typename KeyT>
  auto allWith(KeyT FactT::*First, const KeyT &Key) const {
    auto Begin = all<FactT>().lower_bound(FactT{Key});
    return llvm::make_range(
        Begin, std::find_if(Begin, all<FactT>().end(), [&](const FactT &Fact) {
          return Fact.*First != Key;
        }));
  }
  /// Whether every file was read. Only then can something be called absent.
  bool isWhole() const { return IsWhole; }

  size_t functionCount() const { return Definitions.size(); }
  const FunctionRef &function(FunctionId Id) const { return Definitions[Id]; }

  /// The definition that the unit of Function holds, even a weak one.
  std::optional<FunctionId> ownDefinition(const FunctionRef &Function) const;
  /// The definition that a call of Callee certainly runs.
  std::optional<FunctionId> resolve(const FunctionRef &Callee) const;
  /// Whether another definition may stand behind the same header.
  bool hasRival(FunctionId Id) const;

  /// For each definition, the facts whose Function it is: one for each way in
  /// which it was compiled.
  template <typename FactT> auto byDefinition() const {
    std::vector<SmallVector<const FactT *, 1>> Result(functionCount());
    for (const FactT &Fact : all<FactT>())
      if (std::optional<FunctionId> Id = ownDefinition(Fact.Function))
        Result[*Id].push_back(&Fact);
    return Result;
  }

  /// For each definition, its fact. Null if it has none, or if two ways of
  /// compiling it do not Agree: such a function tells its callers nothing.
  template <typename FactT, typename AgreeT>
  std::vector<const FactT *> agreedFacts(AgreeT Agree) const {
    std::vector<const FactT *> Result;
    for (const auto &Variants : byDefinition<FactT>()) {
      bool AllAgree = llvm::all_of(Variants, [&](const FactT *Variant) {
        return Agree(*Variant, *Variants.front());
      });
      Result.push_back(AllAgree && !Variants.empty() ? Variants.front()
                                                     : nullptr);
    }
    return Result;
  }

  /// Links each function to those callees in its facts that can be resolved.
  /// CalleesOf gives the range of FunctionRefs of one fact.
  template <typename FactT, typename CalleesT>
  CallGraph callGraph(CalleesT CalleesOf) const {
    CallGraph Graph(functionCount());
    for (const FactT &Fact : all<FactT>())
      if (std::optional<FunctionId> Caller = ownDefinition(Fact.Function))
        for (const FunctionRef &Callee : CalleesOf(Fact))
          if (std::optional<FunctionId> Id = resolve(Callee))
            Graph[*Caller].push_back(*Id);
    return Graph;
  }

  /// An analysis that checks share. The first call constructs it from this.
  template <typename T> T &get() { return Analyses.get<T>(*this); }

  void report(Finding Found) {
    if (Found.At)
      Findings.insert(std::move(Found));
  }
  /// Makes the link step fail. The first problem counts.
  void fail(Error Problem) {
    std::string Message = toString(std::move(Problem));
    if (Failure.empty())
      Failure = std::move(Message);
  }
  Expected<std::set<Finding>> takeFindings() {
    if (!Failure.empty())
      return llvm::createStringError(Failure);
    return std::move(Findings);
  }

private:
  ArrayRef<FunctionId> withSymbol(StringRef Symbol) const;

  const Summary &Facts;
  bool IsWhole;
  SettingsProvider *Provider;
  std::string Failure;
  std::vector<FunctionRef> Definitions;
  /// Each list is sorted by the file of the definition.
  llvm::StringMap<SmallVector<FunctionId, 1>> BySymbol;
  std::set<FileRef> FilesWithMain;
  std::set<Finding> Findings;
  TypeMap Analyses;
};

/// Calls Update for each function, callees first, and again whenever it
/// returned true for a callee. Outside recursion, that is once each.
void solveBottomUp(ArrayRef<std::vector<FunctionId>> Callees,
                   llvm::function_ref<bool(FunctionId)> Update);

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_PROGRAM_H

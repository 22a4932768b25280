//===- AddressLink.cpp - Following addresses across functions -------------===//

#include "AddressLink.h"

namespace attrlint {

static bool hasSameOrigin(const Address &A, const Address &B) {
  return A.From == B.From && A.Index == B.Index;
}

static bool hasSameOrigin(const Traced &A, const Traced &B) {
  return A.Source == B.Source && A.Parameter == B.Parameter;
}

/// Merges Value into the element of Set that has the same origin.
template <typename T>
static bool mergeInto(std::vector<T> &Set, const T &Value) {
  auto Found = llvm::find_if(
      Set, [&](const T &Other) { return hasSameOrigin(Other, Value); });
  if (Found == Set.end()) {
    Set.push_back(Value);
    return true;
  }
  bool Changed = Value.Checked < Found->Checked;
  Found->Checked = std::min(Found->Checked, Value.Checked);
  return Found->Moved.include(Value.Moved) || Changed;
}

bool include(Addresses &Set, const Address &Value) {
  return mergeInto(Set, Value);
}

bool TracedSet::include(const Traced &Value) {
  // A function that can return anything tells nothing more by returning more.
  constexpr size_t MostOrigins = 8;
  bool Fits =
      Items.size() < MostOrigins ||
      llvm::any_of(Items, [&](auto &Old) { return hasSameOrigin(Old, Value); });
  return mergeInto(Items, Fits ? Value : Traced());
}

namespace {

/// One function, read with what is known so far of its callees.
class Reading {
public:
  Reading(const AddressFlow &Flow, ArrayRef<const AddressFlow *> Flows,
          ArrayRef<FunctionSummary> Summaries, const Program &Linked)
      : Flow(Flow), Summaries(Summaries), Results(Flow.Callees.size()) {
    for (const FunctionRef &Callee : Flow.Callees) {
      std::optional<FunctionId> Id = Linked.resolve(Callee);
      Callees.push_back(Id && Flows[*Id] ? Id : std::nullopt);
    }
    // In a loop, a call's result can be its own argument.
    for (bool Changed = true; Changed;) {
      Changed = false;
      for (size_t Index : llvm::reverse(llvm::seq(Results.size())))
        Changed |= updateResult(Index);
    }
    for (auto [Called, Callee] : llvm::zip(Flow.Code.Calls, Callees))
      if (Called.IsTested && Callee)
        for (unsigned Index : Summaries[*Callee].Tested)
          if (Index < Called.Arguments.size())
            Tests.emplace_back(&Called.Arguments[Index].Value, Called.Position);
  }

  TracedSet trace(const Addresses &Value, unsigned Position = 0) const {
    TracedSet Result;
    for (const Address &A : Value) {
      Traced Item{.Moved = A.Moved, .Checked = A.Checked};
      if (A.From == Address::Unknown || isGuarded(A, Position)) {
        Result.include({});
      } else if (A.From == Address::Result) {
        for (const Traced &Returned : Results[A.Index].Items)
          Result.include(continued(Returned, Item));
      } else {
        if (A.From == Address::Source)
          Item.Source = &Flow.Code.Sources[A.Index];
        else
          Item.Parameter = A.Index;
        Result.include(Item);
      }
    }
    return Result;
  }

  std::vector<unsigned> testedParameters() const {
    std::vector<unsigned> Result = Flow.Code.TestedParameters;
    for (const auto &[Value, Position] : Tests)
      for (const Address &A : *Value)
        if (A.From == Address::Parameter)
          Result.push_back(A.Index);
    return Result;
  }

  void forEachNeed(NeedVisitor Visit) const {
    for (const AddressUse &Use : Flow.Code.Uses)
      Visit(trace(Use.Value, Use.Position), {{}, &Use, Use.When}, Use.At, {});
    for (auto [Called, Callee, Name] :
         llvm::zip(Flow.Code.Calls, Callees, Flow.Callees)) {
      if (!Callee)
        continue;
      for (const auto &[Index, Needs] : Summaries[*Callee].Needs) {
        if (Index >= Called.Arguments.size() || !Called.Arguments[Index].At)
          continue;
        const AddressCall::Argument &Argument = Called.Arguments[Index];
        TracedSet Value = trace(Argument.Value, Called.Position);
        for (Need Inner : Needs)
          if (restate(Inner.When, Called))
            Visit(Value, Inner, Argument.At, Name);
      }
    }
  }

private:
  static Traced continued(Traced Start, const Traced &Rest) {
    if (Start.Source || Start.Parameter) {
      Start.Moved = Start.Moved + Rest.Moved;
      Start.Checked = std::max(Start.Checked, Rest.Checked);
    }
    return Start;
  }

  /// Turns a callee's precondition into the caller's. False if it cannot hold.
  static bool restate(Precondition &When, const AddressCall &Called) {
    Precondition Outer = Called.When;
    Outer.IsConditional |= When.IsConditional;
    Outer.TestsRemainder |= When.TestsRemainder;
    for (Precondition::Range Range : When.Ranges) {
      if (Range.Parameter >= Called.Arguments.size())
        return false;
      const AddressCall::Argument &Given = Called.Arguments[Range.Parameter];
      if (Given.Constant) {
        if (*Given.Constant < Range.Least || *Given.Constant > Range.Most)
          return false;
      } else if (Given.Parameter) {
        Range.Parameter = *Given.Parameter;
        if (!llvm::is_contained(Outer.Ranges, Range))
          Outer.Ranges.push_back(Range);
      } else if (Range.Least == Range.Most) {
        // One of many cases, and nothing says that it is this one.
        return false;
      }
    }
    When = std::move(Outer);
    return true;
  }

  bool isGuarded(const Address &A, unsigned Position) const {
    auto IsSame = [&](const Address &Other) {
      return Other.From == A.From &&
             (Other.Index == A.Index ||
              (A.From == Address::Source &&
               Flow.Code.Sources[A.Index].Description ==
                   Flow.Code.Sources[Other.Index].Description));
    };
    return llvm::any_of(Tests, [&](const auto &Test) {
      return Test.second < Position && llvm::any_of(*Test.first, IsSame);
    });
  }

  bool updateResult(size_t Index) {
    const std::optional<FunctionId> &Callee = Callees[Index];
    if (!Callee)
      return Results[Index].include({});
    const AddressCall &Called = Flow.Code.Calls[Index];
    bool Changed = false;
    for (const Traced &Returned : Summaries[*Callee].Returns.Items) {
      TracedSet Values{{Returned}};
      if (Returned.Parameter) {
        Values = *Returned.Parameter < Called.Arguments.size()
                     ? trace(Called.Arguments[*Returned.Parameter].Value)
                     : TracedSet{{Traced()}};
        for (Traced &Value : Values.Items)
          Value = continued(Value, Returned);
      }
      for (Traced &Value : Values.Items) {
        if (Value.Source)
          Value.Returns.append({Called.At, format("'{0}' returns it",
                                                  Flow.Callees[Index]->Name)});
        Changed |= Results[Index].include(Value);
      }
    }
    return Changed;
  }

  const AddressFlow &Flow;
  ArrayRef<FunctionSummary> Summaries;
  std::vector<std::optional<FunctionId>> Callees;
  std::vector<TracedSet> Results;
  std::vector<std::pair<const Addresses *, unsigned>> Tests;
};

} // namespace

/// Returns whether the need is new.
static bool addNeed(std::vector<Need> &Needs, Need New,
                    llvm::function_ref<Note()> FirstStep) {
  constexpr size_t MostNeeds = 16;
  auto Key = [](const Need &N) {
    uint64_t Alignment = N.Use->Alignment;
    return std::tuple(Alignment, N.Use->IsOverAligned, N.Use->IsVolatile,
                      N.Moved.Offset < 0, uint64_t(N.Moved.Offset) % Alignment,
                      llvm::MinAlign(N.Moved.Stride, Alignment), N.When);
  };
  if (Needs.size() >= MostNeeds || llvm::any_of(Needs, [&](const Need &Old) {
        return Key(Old) == Key(New);
      }))
    return false;
  New.Story.prepend(FirstStep());
  Needs.push_back(std::move(New));
  return true;
}

static bool summarize(const AddressFlow &Flow, const Reading &Read,
                      FunctionSummary &Summary) {
  bool Changed = false;
  for (const Traced &Value : Read.trace(Flow.Code.Returned).Items)
    Changed |= Summary.Returns.include(Value);
  for (unsigned Parameter : Read.testedParameters())
    Changed |= Summary.Tested.insert(Parameter).second;
  // Gathered first, since a recursive function reads the needs that it adds to.
  auto Needs = Summary.Needs;
  Read.forEachNeed([&](const TracedSet &Values, const Need &Inner,
                       const Location &At, const FunctionRef &Callee) {
    for (const Traced &Value : Values.Items) {
      if (!Value.Parameter)
        continue;
      Need Outer = Inner;
      Outer.Moved = Value.Moved + Inner.Moved;
      Changed |= addNeed(Needs[*Value.Parameter], std::move(Outer), [&] {
        StringRef Name = Flow.Function->Name;
        return Note{
            At, Callee ? format("'{0}' passes it to '{1}'", Name, Callee->Name)
                       : format("in '{0}' it is {1}, which needs {2}", Name,
                                Inner.Use->Description, Inner.Use->Alignment)};
      });
    }
  });
  Summary.Needs = std::move(Needs);
  return Changed;
}

AddressLink::AddressLink(const Program &Linked)
    : Linked(Linked), Flows(Linked.agreedFacts<AddressFlow>(
                          [](const AddressFlow &A, const AddressFlow &B) {
                            return A.Code == B.Code;
                          })),
      Summaries(Flows.size()) {
  CallGraph Callees = Linked.callGraph<AddressFlow>(
      [](const AddressFlow &Flow) { return ArrayRef(Flow.Callees); });
  solveBottomUp(Callees, [&](FunctionId Id) {
    return Flows[Id] &&
           summarize(*Flows[Id], Reading(*Flows[Id], Flows, Summaries, Linked),
                     Summaries[Id]);
  });
}

void AddressLink::forEachNeed(const AddressFlow &Flow,
                              NeedVisitor Visit) const {
  Reading(Flow, Flows, Summaries, Linked).forEachNeed(Visit);
}

} // namespace attrlint

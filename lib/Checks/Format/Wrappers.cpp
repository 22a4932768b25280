//===- Wrappers.cpp - What each function does with formats ----------------===//

#include "Wrappers.h"

namespace attrlint {

/// Whether two builds of a function pass the same things in the same places.
static bool agree(const Forwarder &A, const Forwarder &B) {
  auto Key = [](const Forward &F) {
    return std::tie(F.At, F.Parameter, F.Argument, F.Values, F.Callee->Symbol);
  };
  return A.Shape == B.Shape &&
         llvm::equal(A.Forwards, B.Forwards,
                     [&](const Forward &X, const Forward &Y) {
                       return Key(X) == Key(Y);
                     });
}

Wrappers::Wrappers(Program &Linked)
    : Linked(Linked), Definitions(Linked.agreedFacts<Forwarder>(agree)),
      Inferred(Linked.functionCount()) {
  CallGraph Callees = Linked.callGraph<Forwarder>([](const Forwarder &Own) {
    return llvm::map_range(Own.Forwards, std::mem_fn(&Forward::Callee));
  });
  // Bodies come first, or an attribute would prove itself through recursion.
  for (bool TrustsAttributes : {false, true})
    solveBottomUp(Callees,
                  [&](FunctionId Id) { return update(Id, TrustsAttributes); });

  for (const CallProblem &Each : Linked.all<CallProblem>())
    if (std::optional<FunctionId> Id = Linked.resolve(Each.Callee);
        Id && !Each.IsDefect && !Each.Pointer)
      Objections.try_emplace({*Id, Each.Kind, Each.Format}, Each.Problem);
}

SmallVector<Wrappers::Use, 1>
Wrappers::usesOf(const FunctionRef &Callee,
                 ArrayRef<FormatUse> Declared) const {
  std::optional<FunctionId> Id = Linked.resolve(Callee);
  if (Id && !Inferred[*Id].empty())
    return SmallVector<Use, 1>(inferred(*Id));
  if (Id && Definitions[*Id] && Declared.empty())
    Declared = Definitions[*Id]->Declared;
  return llvm::map_to_vector<1>(
      Declared, [](const FormatUse &Each) { return Use{Each}; });
}

bool Wrappers::isPending(const FunctionRef &Callee) const {
  std::optional<FunctionId> Id = Linked.resolve(Callee);
  return Id && Definitions[*Id] && Inferred[*Id].empty();
}

bool Wrappers::update(FunctionId Id, bool TrustsAttributes) {
  const Forwarder *Own = Definitions[Id];
  if (!Own)
    return false;
  size_t Before = Inferred[Id].size();
  for (const Forward &Step : Own->Forwards) {
    if (!TrustsAttributes && isPending(Step.Callee))
      continue;
    for (Use Inner : usesOf(Step.Callee, Step.Declared)) {
      bool HasList =
          Step.Values == Forward::GivenList || Step.Values == Forward::OwnList;
      bool HasValues = Inner.FirstArgument
                           ? Step.Values == Forward::Pack &&
                                 Step.PackStart == Inner.FirstArgument
                           : HasList || Inner.Kind == Archetype::Strftime;
      if (Inner.Format != Step.Argument || !HasValues)
        continue;
      Inner.Format = Step.Parameter;
      Inner.FirstArgument =
          Inner.Kind == Archetype::Strftime || Step.Values == Forward::GivenList
              ? std::nullopt
              : Own->Shape.FirstVariadic;
      if (llvm::is_contained(Inferred[Id],
                             static_cast<const FormatUse &>(Inner)))
        continue;
      Inner.Story.prepend(
          {Step.At, format("'{0}' passes the format to '{1}'",
                           Own->Function->Name, Step.Callee->Name)});
      Inferred[Id].push_back(std::move(Inner));
    }
  }
  return Inferred[Id].size() != Before;
}

std::optional<Note> Wrappers::objectionTo(FunctionId Id,
                                          const FormatUse &Wanted) const {
  auto Found = Objections.find({Id, Wanted.Kind, Wanted.Format});
  if (Found == Objections.end())
    return std::nullopt;
  return Note{Found->second.At,
              "compilers would warn about this call: " + Found->second.Message};
}

} // namespace attrlint

//===- Erasures.cpp - Following void pointers across files ----------------===//

#include "Facts.h"
#include <map>

namespace attrlint {

std::vector<Hazard> followPointers(const Program &Linked) {
  auto Own = Linked.byDefinition<ParameterFate>();
  CallGraph Callees = Linked.callGraph<ParameterFate>(
      [](const ParameterFate &Each) { return ArrayRef(Each.Then.Callee); });

  // The first fate of each kind and type that a parameter meets in the end. A
  // call is such an end only if the callee is unknown.
  using Ends = std::map<std::pair<Fate::Category, StringRef>, const Fate *>;
  std::map<std::pair<FunctionId, unsigned>, Ends> ByParameter;
  auto EndsOf = [&](const Fate &Then) {
    if (std::optional<FunctionId> Id = Linked.resolve(Then.Callee))
      return ByParameter[{*Id, Then.Argument}];
    return Ends{{{Then.Kind, Then.View.Type}, &Then}};
  };
  solveBottomUp(Callees, [&](FunctionId Id) {
    bool Changed = false;
    for (const ParameterFate *Each : Own[Id])
      for (const auto &End : EndsOf(Each->Then))
        Changed |= ByParameter[{Id, Each->Parameter}].insert(End).second;
    return Changed;
  });

  std::vector<Hazard> Hazards;
  for (const Erasure &Each : Linked.all<Erasure>()) {
    for (const auto &[Key, End] : EndsOf(Each.Then)) {
      if (End->Kind == Fate::Viewed && End->View == Each.From)
        continue;
      std::string What = End->Where.Message;
      if (End->Kind == Fate::Passed)
        What += ", whose body is not in sight";
      for (const Location &Record : Each.From.Records)
        Hazards.push_back(
            {Record,
             End->Kind == Fate::Contract ? Hazard::Silences : Hazard::Blocks,
             {End->Where.At, "its address " + What}});
      for (const Location &Record : End->View.Records)
        Hazards.push_back(
            {Record,
             Each.From.Type.empty() ? Hazard::Silences : Hazard::Blocks,
             {Each.At, "this memory of another type " + What}});
    }
  }
  for (const Inflow &Each : Linked.all<Inflow>())
    if (!Linked.all<Outflow>().contains({Each.Record}))
      Hazards.push_back(
          {Each.Record,
           Hazard::Blocks,
           {Each.At,
            "it arrives as a 'void *' from code that is not in sight"}});
  for (const OutgoingCall &Each : Linked.all<OutgoingCall>())
    if (Linked.isWhole() && !Linked.resolve(Each.Callee))
      Hazards.push_back(
          {Each.Record,
           Hazard::Blocks,
           {Each.At, format("'{0}' knows its layout, and no file of the "
                            "project defines that",
                            Each.Callee->Name)}});
  return Hazards;
}

} // namespace attrlint

//===- Misalignments.cpp - Addresses that fall short of a need ------------===//
//
// A source is judged in the function where it comes to light, so a helper that
// many callers share taints none of them.
//
//===----------------------------------------------------------------------===//

#include "AddressLink.h"

namespace attrlint {

std::optional<uint64_t> shortfall(const AddressSource &Source,
                                  Displacement Moved, uint64_t Needed,
                                  bool IsOverAligned) {
  bool IsStorage = Source.Kind == AddressSource::Storage;
  // An address before a member has left it, as in container_of.
  if (IsStorage ? !IsOverAligned : Needed <= Source.Packing || Moved.Offset < 0)
    return std::nullopt;
  Displacement Total = Moved + Displacement{Source.Offset};
  uint64_t Known = Total.alignmentFrom(Source.Alignment);
  if (Known >= Needed)
    return std::nullopt;
  // A variable distance may well be what aligns the address.
  bool MayBeTuned = Known == Total.Stride;
  if (MayBeTuned && (IsStorage || Source.Alignment >= Needed))
    return std::nullopt;
  return Known;
}

/// A callee that picks a width, or one case of many, picks one that fits.
static bool isAvoided(const Need &N, const AddressSource &Source) {
  uint64_t Width = N.Use->Alignment;
  return (N.When.IsConditional && Source.Size != 0 && Source.Size < Width) ||
         (N.When.TestsRemainder && Source.Size % Width != 0) ||
         llvm::any_of(N.When.Ranges, [](const Precondition::Range &Range) {
           return Range.Least == Range.Most;
         });
}

/// As in `mmio_read(&device->status)`. Hardware aligns its registers, though
/// their maps are often packed out of habit.
static bool isRegisterAccess(const Traced &Value, const Need &N) {
  Displacement Total =
      Displacement{Value.Source->Offset} + Value.Moved + N.Moved;
  return N.Use->IsVolatile && Value.Source->MayBeRegister &&
         Total.alignmentFrom(N.Use->Alignment) == N.Use->Alignment;
}

/// The alignment that Value has, if that is too little for N.
static std::optional<uint64_t> judge(const Traced &Value, const Need &N,
                                     bool IsInCallee) {
  const AddressSource *Source = Value.Source;
  if (!Source)
    return std::nullopt;
  auto Shortfall = [&](Displacement Moved, uint64_t Needed) {
    return shortfall(*Source, Moved, Needed, N.Use->IsOverAligned);
  };
  // Already reported where a variable promised too much.
  if (Value.Checked > 1 && Shortfall(Value.Moved, Value.Checked))
    return std::nullopt;
  if (IsInCallee && (isAvoided(N, *Source) || isRegisterAccess(Value, N)))
    return std::nullopt;
  return Shortfall(Value.Moved + N.Moved, N.Use->Alignment);
}

static Finding tell(const Traced &Value, uint64_t Known, const Need &N,
                    const Location &At, const FunctionRef &Callee) {
  const AddressSource &Source = *Value.Source;
  Finding Found{At};
  Found.Message = format("{0} has alignment {1}, but is {2}, which needs {3}",
                         Source.Description, Known,
                         Callee ? format("passed to '{0}'", Callee->Name)
                                : N.Use->Description,
                         N.Use->Alignment);
  if (Source.At.File != At.File || Source.At.Line != At.Line)
    Found.note(Source.At, "the address comes from here");
  Found.note(Source.Cause.At, Source.Cause.Message);
  Found.note(Value.Returns).note(N.Story);
  if (!Source.Consequence.empty())
    Found.note(N.Use->At, Source.Consequence);
  return Found;
}

Misalignments::Misalignments(Program &Linked) {
  AddressLink Link(Linked);
  auto Examine = [&](const AddressFlow &Flow) {
    if (!Flow.IsUserCode)
      return;
    std::set<Location> Reported;
    Link.forEachNeed(Flow, [&](const TracedSet &Values, const Need &N,
                               const Location &At, const FunctionRef &Callee) {
      auto Judge = [&](const Traced &V) { return judge(V, N, bool(Callee)); };
      for (const Traced &Value : Values.Items) {
        std::optional<uint64_t> Known = Judge(Value);
        // Code that has a choice of storage usually chooses by alignment.
        if (Known &&
            (Value.Source->Kind != AddressSource::Storage ||
             llvm::all_of(Values.Items, Judge)) &&
            Reported.insert(At).second)
          Entries.push_back(
              {Value.Source->Kind, tell(Value, *Known, N, At, Callee)});
      }
    });
  };
  for (const AddressFlow &Flow : Linked.all<AddressFlow>())
    Examine(Flow);
  for (const InitializerFlow &Each : Linked.all<InitializerFlow>())
    Examine(Each.Flow);
}

void Misalignments::report(bool OfStorage, StringRef Check,
                           Program &Linked) const {

  for (auto [Kind, Found] : Entries) {
    if ((Kind == AddressSource::Storage) != OfStorage)
      continue;
    Found.Check = Check;
    bool HasRepair = false;
    for (const AddressRepair &Each :
         Linked.allWith(&AddressRepair::At, Found.At)) {
      if (Each.Kind != Kind)
        continue;
      HasRepair = true;
      Linked.report(Finding(Found).offer(Each.Offer));
    }
    if (!HasRepair)
      Linked.report(Found.offer(
          Note{{},
               OfStorage ? "the storage is provided by another function"
                         : "the address passes through other functions; "
                           "copy the member to a variable, and pass that"}));
  }
}

} // namespace attrlint

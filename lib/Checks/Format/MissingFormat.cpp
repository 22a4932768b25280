//===- MissingFormat.cpp - attr-missing-format ----------------------------===//
//
// Finds a function that Wrappers shows to take a format, while a declaration
// that its callers see lacks the attribute. Facts.h lists what both go by.
//
//===----------------------------------------------------------------------===//

#include "Inspection.h"
#include "Wrappers.h"
#include "llvm/ADT/StringExtras.h"

namespace attrlint {

using checks::MissingFormat;

/// A wrong attribute counts too: that is attr-format-mismatch's to report.
static bool covers(const SeenDeclaration &Seen, const FormatUse &Use) {
  return llvm::any_of(Seen.Attributes, [&](const auto &Attribute) {
    auto [Kind, Parameter] = Attribute;
    return !Parameter || Parameter == Use.Format ||
           (Kind == Archetype::Strftime) == (Use.Kind == Archetype::Strftime);
  });
}

static void checkFunction(FunctionId Id,
                          ArrayRef<const SeenDeclaration *> Declarations,
                          Program &Linked) {
  const auto &All = Linked.get<Wrappers>();
  const Forwarder *Own = All.definition(Id);
  // GCC rejects the attribute on a variadic template.
  if (!Own || !Own->IsUserCode || Own->Shape.HasPack || Linked.hasRival(Id))
    return;
  SmallVector<Wrappers::Use, 1> Uses = All.usesOf(Own->Function);
  for (const Wrappers::Use &Use : Uses) {
    // No one attribute describes a parameter that serves as two kinds of
    // format.
    if (llvm::any_of(Uses, [&](const FormatUse &Other) {
          return Other != Use && (Other.Format == Use.Format ||
                                  (Other.FirstArgument && Use.FirstArgument));
        }))
      continue;
    SmallVector<const AttributeSite *> Sites;
    bool IsDeclared = llvm::any_of(
        Declarations, [&](const auto *Seen) { return covers(*Seen, Use); });
    for (const SeenDeclaration *Seen : Declarations)
      if (!covers(*Seen, Use) && !(IsDeclared && Seen->Site.IsLoneDefinition))
        Sites.push_back(&Seen->Site);
    if (Sites.empty() ||
        llvm::any_of(Sites, [](auto *Site) { return Site->IsExempt; }))
      continue;

    std::vector<std::string> Arguments = Own->Shape.spell(Use);
    std::optional<Note> Objection = All.objectionTo(Id, Use);
    return Linked.report(
        MissingFormat
            .advice(
                Own->Name,
                format("'{0}' takes a {1} format, but {2} lacks format({3})",
                       Own->Function->Name, nameOf(Use.Kind),
                       Own->Declared.empty()
                           ? "its declaration"
                           : "the declaration that callers see",
                       llvm::join(Arguments, ", ")))
            .note(Use.Story)
            .offer(Objection ? *Objection
                             : addAttribute(Sites, "format", Arguments)));
  }
}

const Check checks::MissingFormat{
    "attr-missing-format", "a format wrapper without the attribute",
    [](Inspection &I) { I.share(gatherFormatFacts); },
    [](Program &Linked) {
      std::map<FunctionId, SmallVector<const SeenDeclaration *>> Declarations;
      for (const SeenDeclaration &Seen : Linked.all<SeenDeclaration>())
        if (std::optional<FunctionId> Id = Linked.resolve(Seen.Function))
          Declarations[*Id].push_back(&Seen);
      for (const auto &[Id, Seen] : Declarations)
        checkFunction(Id, Seen, Linked);
    }};

} // namespace attrlint

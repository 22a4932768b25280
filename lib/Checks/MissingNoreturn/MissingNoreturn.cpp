//===- MissingNoreturn.cpp - attr-missing-noreturn ------------------------===//
//
// Finds a function that never returns and does not say so, or says so and
// returns. Mentions records how each is declared and used, and Exits tells
// which return. This file decides which deserve the attribute.
//
//===----------------------------------------------------------------------===//

#include "Checks.h"
#include "Exits/Verdicts.h"
#include "Mentions.h"

namespace attrlint {

using checks::MissingNoreturn;

namespace {

/// All that the program says of one definition.
struct Dossier {
  bool has(Mention::Category Kind) const { return Places.contains(Kind); }

  std::map<Mention::Category, Location> Places;
  std::vector<AttributeSite> Sites;
  bool IsReadAsCxx = false;
  /// Set if the attribute is suggested.
  std::optional<FixOrRefusal> Offer;
};

} // namespace

static std::vector<Dossier> gather(const Program &Linked) {
  std::vector<Dossier> Dossiers(Linked.functionCount());
  for (const Mention &Each : Linked.all<Mention>())
    for (auto Id :
         {Linked.ownDefinition(Each.Function),
          Each.Kind >= Mention::Promises ? Linked.resolve(Each.Function)
                                         : std::nullopt})
      if (Id)
        Dossiers[*Id].Places.try_emplace(Each.Kind, Each.At);
  for (const Unmarked &Each : Linked.all<Unmarked>()) {
    if (std::optional<FunctionId> Id = Linked.resolve(Each.Function)) {
      AttributeSite &Site = Dossiers[*Id].Sites.emplace_back(Each.Site);
      if (Site.NeedsStandardSyntax &&
          Linked.all<HeaderOfC>().contains({Site.Name.File})) {
        Site.NeedsStandardSyntax = false;
        Site.Macros.clear();
      }
      Dossiers[*Id].IsReadAsCxx |= Each.IsCxx;
    }
  }
  return Dossiers;
}

static bool deservesAttribute(const Dossier &Known, const Verdict &Exit) {
  if (Exit.MayReturn || !Exit.Story || !Known.has(Mention::DefinesCandidate) ||
      Known.has(Mention::HasVariant) || Known.Sites.empty() ||
      llvm::any_of(Known.Sites, std::mem_fn(&AttributeSite::IsExempt)))
    return false;
  if (Known.has(Mention::Promises) &&
      llvm::all_of(Known.Sites, std::mem_fn(&AttributeSite::IsLoneDefinition)))
    return false;
  // An endless loop that nothing calls is a task, a vector or a handler.
  return Known.has(Mention::Calls) ||
         (Exit.Stops && !Known.has(Mention::TakesAddress));
}

static FixOrRefusal planFix(const Dossier &Known, const Verdict &Exit) {
  if (!Exit.Obstacle.Message.empty())
    return Exit.Obstacle;
  if (Known.IsReadAsCxx && Known.has(Mention::TakesAddress) &&
      !llvm::all_of(Known.Sites,
                    std::mem_fn(&AttributeSite::NeedsStandardSyntax)))
    return Note{
        {},
        "the GNU attribute would change the type of the function's address"};
  return addAttribute(llvm::to_vector(llvm::make_pointer_range(Known.Sites)),
                      "noreturn", {});
}

/// A compiler warns about a noreturn function unless it can see the promise
/// kept, so a chain is fixed whole or not at all.
static void completeChains(std::vector<Dossier> &Dossiers,
                           ArrayRef<Verdict> Exits, const Program &Linked) {
  auto FixOf = [&](FunctionId Id) {
    return Dossiers[Id].Offer ? std::get_if<Fix>(&*Dossiers[Id].Offer)
                              : nullptr;
  };
  CallGraph Callees;
  for (const Verdict &Exit : Exits)
    llvm::append_range(Callees.emplace_back(),
                       llvm::make_first_range(Exit.Reliances));
  solveBottomUp(Callees, [&](FunctionId Id) {
    Fix *Own = FixOf(Id);
    if (!Own)
      return false;
    std::set<Location> Required;
    for (const auto &[Callee, At] : Exits[Id].Reliances) {
      if (!FixOf(Callee)) {
        Dossiers[Id].Offer =
            Note{At, format("'{0}' cannot be marked, so compilers "
                            "would warn that this returns",
                            Linked.function(Callee)->Name)};
        return true;
      }
      if (Callee != Id)
        Required.insert(Dossiers[Callee].Places[Mention::DefinesCandidate]);
    }
    Own->Requires.assign(Required.begin(), Required.end());
    return false;
  });
}

static void link(Program &Linked) {
  std::vector<Verdict> Exits = judgeExits(Linked);
  std::vector<Dossier> Dossiers = gather(Linked);
  for (auto [Id, Known, Exit] : llvm::enumerate(Dossiers, Exits))
    if (deservesAttribute(Known, Exit) && !Linked.hasRival(Id))
      Known.Offer = planFix(Known, Exit);
  completeChains(Dossiers, Exits, Linked);

  for (auto [Id, Known, Exit] : llvm::enumerate(Dossiers, Exits)) {
    StringRef Name = Linked.function(Id)->Name;
    Location At =
        Known.Places[Known.has(Mention::Defines) ? Mention::Defines
                                                 : Mention::DefinesCandidate];
    if (Known.Offer && Exit.Story) {
      Linked.report(
          MissingNoreturn
              .advice(At, format(Known.has(Mention::Promises)
                                     ? "'{0}' is noreturn, but the declaration "
                                       "that callers see does not say so"
                                     : "'{0}' never returns, but is not "
                                       "declared noreturn",
                                 Name))
              .note(*Exit.Story)
              .offer(*Known.Offer));
    } else if (Known.has(Mention::Promises) && Exit.ReturnsAt) {
      Finding Found = MissingNoreturn.defect(
          At, format("'{0}' is declared noreturn, but can return", Name));
      if (Known.Places[Mention::Promises] != At)
        Found.note(Known.Places[Mention::Promises],
                   "it is declared noreturn here");
      Linked.report(Found.note(Exit.ReturnsAt, "it returns here"));
    }
  }
}

const Check checks::MissingNoreturn{
    "attr-missing-noreturn",
    "a function that never returns and does not say so, or says so and returns",
    gatherMentions, link};

} // namespace attrlint

//===- Wrappers.cpp - Alignments that pass through functions --------------===//

#include "Checks.h"
#include "Parts.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Conditions.h"
#include "attrlint/Analysis/Constants.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Locals.h"
#include "attrlint/Analysis/Syntax.h"
#include "llvm/ADT/SetOperations.h"

using namespace clang;

namespace attrlint {

using checks::AlignedArgument;

namespace {

/// Function hands a parameter, unchanged and untested, to a demand or a callee.
struct Handover {
  FunctionRef Function;
  unsigned Parameter = 0;
  Location At;
  Demand Wanted;
  FunctionRef Callee;
  unsigned Argument = 0;

  auto operator<=>(const Handover &) const = default;
};

/// An argument that would be a bad alignment, should the callee take it as one.
struct Suspect {
  FunctionRef Callee;
  unsigned Argument = 0;
  Location At;
  Claim Value;

  auto operator<=>(const Suspect &) const = default;
};

} // namespace

/// Whether a parameter that Use does not involve decides if it runs, as the
/// flag does in `if (aligned) p = memalign(alignment, size)`.
static bool isOptional(const Expr &Use, const Body &Code) {
  auto ParametersIn = [&](const Expr &E) {
    llvm::SmallPtrSet<const Decl *, 4> Found;
    for (SmallVector<const Stmt *> Pending{&E}; !Pending.empty();) {
      const Stmt *Node = Pending.pop_back_val();
      if (const auto *Parameter = asName<ParmVarDecl>(Node);
          Parameter && Parameter->getType()->isIntegerType())
        Found.insert(Parameter);
      forEachEvaluatedChild(*Node, Code.context(), [&](const Stmt *Child) {
        Pending.push_back(Child);
      });
    }
    return Found;
  };
  SmallVector<Condition> Conditions = conditionsOf(Code, Use);
  return isDead(Conditions, Code.context()) ||
         llvm::any_of(Conditions, [&](const Condition &C) {
           return !C.IsLoop && !llvm::set_is_subset(ParametersIn(*C.Test),
                                                    ParametersIn(Use));
         });
}

/// Value, if it is a parameter that reaches Use as it came.
static std::optional<Handover> handoverOf(const Expr &Value, const Expr &Use,
                                          const Body &Code) {
  const ParmVarDecl *Parameter = Code.get<Locals>().unchangedParameter(Value);
  if (!Parameter || isGuarded(Value, Use, Code) || isOptional(Use, Code))
    return std::nullopt;
  return Handover{Code.unit().get<Functions>().refTo(*Code.function()),
                  Parameter->getFunctionScopeIndex(),
                  Code.unit().locate(Value.getExprLoc())};
}

void demandOfCallers(const Expr &Value, const Expr &Use, const Demand &Wanted,
                     const Body &Code) {
  if (std::optional<Handover> Step = handoverOf(Value, Use, Code)) {
    Step->Wanted = Wanted;
    Code.unit().record(std::move(*Step));
  }
}

/// Whether Value is a local that the function works out as it goes. To follow
/// every counter and length would need most functions' control flow.
static bool isComputed(const Expr &Value, const Body &Code) {
  const Local *Info = Code.get<Locals>().find(asName(Value.IgnoreParenCasts()));
  return Info && Info->Writes.size() > 1 &&
         llvm::any_of(Info->Writes, [](const Write &W) {
           return !W.Value || isPlainlyVariable(*W.Value);
         });
}

void recordArguments(const Call &Called, const Body &Code) {
  Unit &U = Code.unit();
  auto &Names = U.get<Functions>();
  uint64_t PointerSize = sizeOf(U.context().VoidPtrTy, U.context());
  for (auto [Operand, Parameter] :
       llvm::zip(Called.Arguments, Called.Callee->parameters())) {
    QualType Type = Parameter->getType();
    if (!Type->isIntegerType() || Type->isBooleanType() ||
        Type->isEnumeralType() || isa<CXXDefaultArgExpr>(Operand) ||
        isComputed(*Operand, Code))
      continue;
    unsigned Index = Parameter->getFunctionScopeIndex();
    if (std::optional<Claim> Value = claimOf(*Operand, Code)) {
      if ((!Value->isPowerOfTwo() || uint64_t(Value->Number) < PointerSize) &&
          U.isUserCode(Operand->getExprLoc()) &&
          !isGuarded(*Operand, *Called.Node, Code) &&
          !neverRuns(Code, *Called.Node))
        U.record(Suspect{Names.refTo(*Called.Callee), Index,
                         U.locate(Operand->getBeginLoc()), *Value});
    } else if (auto Step = handoverOf(*Operand, *Called.Node, Code)) {
      Step->Callee = Names.refTo(*Called.Callee);
      Step->Argument = Index;
      U.record(std::move(*Step));
    }
  }
}

void followWrappers(Program &Linked) {
  auto Handovers = Linked.byDefinition<Handover>();
  CallGraph Callees = Linked.callGraph<Handover>(
      [](const Handover &Step) { return ArrayRef(Step.Callee); });

  // By function and parameter: the strictest demand, and the way to it.
  std::map<std::pair<FunctionId, unsigned>, std::pair<Demand, Chain>> Demands;
  auto DemandOn = [&](const FunctionRef &Callee, unsigned Argument) {
    std::optional<FunctionId> Id = Linked.resolve(Callee);
    return Id ? Demands.find({*Id, Argument}) : Demands.end();
  };
  solveBottomUp(Callees, [&](FunctionId Id) {
    bool Changed = false;
    for (const Handover *Step : Handovers[Id]) {
      auto Inner = DemandOn(Step->Callee, Step->Argument);
      if (Step->Callee && Inner == Demands.end())
        continue;
      auto [Wanted, Story] =
          Step->Callee ? Inner->second : std::pair(Step->Wanted, Chain());
      auto [Own, IsNew] = Demands.try_emplace({Id, Step->Parameter});
      if (!IsNew && Own->second.first.Least >= Wanted.Least)
        continue;
      Story.prepend(
          {Step->At,
           format("'{0}' passes it to {1}", Step->Function->Name,
                  Step->Callee ? "'" + Step->Callee->Name + "'" : Wanted.By)});
      Own->second = {Wanted, Story};
      Changed = true;
    }
    return Changed;
  });

  for (const Suspect &Each : Linked.all<Suspect>())
    if (auto Found = DemandOn(Each.Callee, Each.Argument);
        Found != Demands.end())
      if (std::string Complaint =
              complaintAbout(Each.Value, Found->second.first);
          !Complaint.empty())
        Linked.report(AlignedArgument.defect(Each.At, Complaint)
                          .note(Found->second.second));
}

} // namespace attrlint

//===- AlignedArgument.cpp - attr-aligned-argument ------------------------===//
//
// A value meets a demand for a valid alignment either where it is written, or
// after passing through wrappers in any file.
//
//===----------------------------------------------------------------------===//

#include "Inspection.h"
#include "Parts.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Allocators.h"
#include "attrlint/Analysis/Conditions.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Locals.h"
#include "attrlint/Analysis/Program.h"
#include "llvm/ADT/SetOperations.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace attrlint {

using checks::AlignedArgument;

namespace {

/// What is known of an integer: its value, or a factor of it.
struct Claim {
  int64_t Number = 0;
  bool IsFactor = false;

  bool isPowerOfTwo() const {
    return Number > 0 && llvm::isPowerOf2_64(Number);
  }
  auto operator<=>(const Claim &) const = default;
};

/// A use of a value as an alignment.
struct Demand {
  /// Zero is valid only if this is zero.
  uint64_t Least = 1;
  /// For messages: "'posix_memalign'".
  std::string By;

  auto operator<=>(const Demand &) const = default;
};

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

AST_MATCHER(BinaryOperator, roundsByInvalidConstant) {
  const ASTContext &Context = Finder->getASTContext();
  const Expr *Unit =
      roundingUnitOf(Node, Context, [](const Expr &E) -> const Expr & {
        return *E.IgnoreParenCasts();
      });
  std::optional<int64_t> Value =
      Unit ? constantOf(*Unit, Context) : std::nullopt;
  return Value && !Claim{*Value}.isPowerOfTwo();
}

AST_MATCHER_P(CallExpr, takesAlignment, const Unit *, U) {
  std::optional<Call> Called = asCall(Node);
  return Called && alignmentArgumentOf(*Called, *U);
}

} // namespace

/// Empty if Value meets the demand.
static std::string complaintAbout(Claim Value, const Demand &Wanted) {
  if (Value.IsFactor)
    return format(
        "the alignment for {0} is a multiple of {1}, so it is never a "
        "power of two",
        Wanted.By, Value.Number);
  if (!Value.isPowerOfTwo() && (Value.Number != 0 || Wanted.Least != 0))
    return format("alignment {0} for {1} is not a power of two", Value.Number,
                  Wanted.By);
  if (uint64_t(Value.Number) < Wanted.Least)
    return format("alignment {0} for {1} is below sizeof(void *), which is {2}",
                  Value.Number, Wanted.By, Wanted.Least);
  return "";
}

/// Whether the code looks at a variable that E gets its value from, and so may
/// keep a bad value away.
static bool isGuarded(const Expr &E, const Body &Code) {
  auto &Variables = Code.get<Locals>();
  auto IsTested = [&](const Expr &Each) {
    const auto *Name = dyn_cast<DeclRefExpr>(&Each);
    const Local *Info = Name ? Variables.find(Name->getDecl()) : nullptr;
    return Info && llvm::any_of(Info->Reads, [&](const DeclRefExpr *Read) {
             // `if (posix_memalign(&p, n, size))` tests the result.
             const Stmt *Above = &E;
             while (isa_and_nonnull<Expr>(Code.parent(*Above)) &&
                    !isa<CallExpr>(Above))
               Above = Code.parent(*Above);
             bool IsOwnUse =
                 Read == E.IgnoreParenCasts() ||
                 (isa<CallExpr>(Above) &&
                  llvm::any_of(Above->children(), [&](const Stmt *Child) {
                    return cast<Expr>(Child)->IgnoreParenCasts() == Read;
                  }));
             return !IsOwnUse && isTested(Code, *Read);
           });
  };
  return IsTested(*E.IgnoreParenCasts()) || IsTested(Variables.resolve(E));
}

static std::optional<Claim> claimOf(const Expr &E, const Body &Code,
                                    unsigned Depth = 4) {
  const Expr &Resolved = Code.get<Locals>().resolve(E);
  if (std::optional<int64_t> Value = constantOf(Resolved, Code.context()))
    return Claim{*Value};
  const auto *Product = dyn_cast<BinaryOperator>(&Resolved);
  if (!Product || Depth == 0 ||
      (Product->getOpcode() != BO_Mul && Product->getOpcode() != BO_Shl))
    return std::nullopt;
  for (const Expr *Factor : {Product->getLHS(), Product->getRHS()}) {
    std::optional<Claim> Part = claimOf(*Factor, Code, Depth - 1);
    if (Part && Part->Number > 0 && !Part->isPowerOfTwo())
      return Claim{Part->Number, /*IsFactor=*/true};
    if (Product->getOpcode() == BO_Shl)
      break;
  }
  return std::nullopt;
}

/// Whether a parameter that Use does not involve decides if it runs, as the
/// flag does in `if (aligned) p = memalign(alignment, size)`.
static bool isOptional(const Expr &Use, const Body &Code) {
  auto ParametersIn = [&](const Expr &E) {
    llvm::SmallPtrSet<const Decl *, 4> Found;
    for (SmallVector<const Stmt *> Pending{&E}; !Pending.empty();) {
      const Stmt *Node = Pending.pop_back_val();
      if (const auto *Name = dyn_cast<DeclRefExpr>(Node);
          Name && isa<ParmVarDecl>(Name->getDecl()) &&
          Name->getType()->isIntegerType())
        Found.insert(Name->getDecl());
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

/// Records Step if Value is a parameter that reaches Use as it came.
static void handOver(const Expr &Value, const Expr &Use, Handover Step,
                     const Body &Code) {
  const ParmVarDecl *Parameter = Code.get<Locals>().unchangedParameter(Value);
  if (!Parameter || isGuarded(Value, Code) || isOptional(Use, Code))
    return;
  Step.Function = Code.unit().get<Functions>().refTo(*Code.function());
  Step.Parameter = Parameter->getFunctionScopeIndex();
  Step.At = Code.unit().locate(Value.getExprLoc());
  Code.unit().record(std::move(Step));
}

static std::optional<Finding> judge(const Expr &Value, const Expr &Use,
                                    const Demand &Wanted, const Body &Code) {
  Unit &U = Code.unit();
  std::optional<Claim> Known = claimOf(Value, Code);
  if (!Known) {
    handOver(Value, Use, {.Wanted = Wanted}, Code);
    return std::nullopt;
  }
  std::string Complaint = complaintAbout(*Known, Wanted);
  if (Complaint.empty() || !U.isUserCode(Value.getExprLoc()) ||
      isGuarded(Value, Code) || neverRuns(Code, Use))
    return std::nullopt;
  const Expr *Written = Value.IgnoreParenCasts();
  Finding Found =
      AlignedArgument.defect(U.locate(Written->getBeginLoc()), Complaint);
  if (const Expr &Origin = Code.get<Locals>().resolve(Value);
      &Origin != Written)
    Found.note(U.locate(Origin.getBeginLoc()), "the value comes from here");
  return Found;
}

static bool isTrait(const Expr &E, bool IsSize) {
  const auto *Trait =
      dyn_cast<UnaryExprOrTypeTraitExpr>(E.IgnoreParenImpCasts());
  return Trait && (Trait->getKind() == UETT_SizeOf) == IsSize;
}

static FixOrRefusal repair(const Call &Called, AlignmentArgument Shape,
                           const Body &Code) {
  Unit &U = Code.unit();
  const Expr &Alignment = *Called.Arguments[Shape.Index];
  Claim Value = claimOf(Alignment, Code).value_or(Claim());
  if (Shape.SizeIndex) {
    const Expr &Size = *Called.Arguments[*Shape.SizeIndex];
    std::optional<Claim> Other = claimOf(Size, Code);
    bool IsCertain = isTrait(Size, /*IsSize=*/false);
    if (Other && complaintAbout(*Other, {Shape.Least}).empty() &&
        (IsCertain || Value.IsFactor || Value.Number > Other->Number))
      return makeFix(IsCertain ? FixLevel::Safe : FixLevel::Suggestion,
                     "swap the size and the alignment",
                     {replace(U, Alignment.getSourceRange(),
                              textOf(U, Size.getSourceRange()).str()),
                      replace(U, Size.getSourceRange(),
                              textOf(U, Alignment.getSourceRange()).str())});
  }
  if (Code.function() && Code.function()->isTemplateInstantiation())
    return Note{{}, "other instantiations need other values"};
  if (Value.IsFactor || Value.Number >= int64_t(Shape.Least) ||
      (Value.Number != 0 && !Value.isPowerOfTwo()))
    return Note{{}, "the alignment that was meant is not known"};
  // Anything but a literal may be larger in another build.
  const Expr *Core = Alignment.IgnoreParenImpCasts();
  bool IsLiteral = isa<IntegerLiteral>(Core) && Core->getExprLoc().isFileID();
  return makeFix(IsLiteral ? FixLevel::Safe : FixLevel::Unsafe,
                 "use sizeof(void *)",
                 {replace(U, Alignment.getSourceRange(), "sizeof(void *)")});
}

static void checkAllocation(const Call &Called, AlignmentArgument Shape,
                            const Body &Code) {
  Unit &U = Code.unit();
  const Expr &Alignment = *Called.Arguments[Shape.Index];
  Demand Wanted{Shape.Least, format("'{0}'", Called.Callee->getNameAsString())};
  std::optional<Finding> Found = judge(Alignment, *Called.Node, Wanted, Code);
  // A size that is a power of two hides a swap, and the block is too small.
  if (const Expr *Size =
          Shape.SizeIndex ? Called.Arguments[*Shape.SizeIndex] : nullptr;
      !Found && Size && isTrait(Alignment, /*IsSize=*/true) &&
      isTrait(*Size, /*IsSize=*/false) && U.isUserCode(Size->getExprLoc()) &&
      constantOf(Alignment, U.context()) > constantOf(*Size, U.context()))
    Found = AlignedArgument.defect(
        U.locate(Alignment.getBeginLoc()),
        format("the size and the alignment for {0} are swapped", Wanted.By));
  if (Found)
    U.report(Found->offer(repair(Called, Shape, Code)));
}

static void recordArguments(const Call &Called, const Body &Code) {
  Unit &U = Code.unit();
  auto &Names = U.get<Functions>();
  uint64_t PointerSize = sizeOf(U.context().VoidPtrTy, U.context());
  for (auto [Operand, Parameter] :
       llvm::zip(Called.Arguments, Called.Callee->parameters())) {
    QualType Type = Parameter->getType();
    if (!Type->isIntegerType() || Type->isBooleanType() ||
        Type->isEnumeralType() || isa<CXXDefaultArgExpr>(Operand))
      continue;
    unsigned Index = Parameter->getFunctionScopeIndex();
    std::optional<Claim> Value = claimOf(*Operand, Code);
    if (!Value)
      handOver(*Operand, *Called.Node,
               {.Callee = Names.refTo(*Called.Callee), .Argument = Index},
               Code);
    else if ((!Value->isPowerOfTwo() ||
              uint64_t(Value->Number) < PointerSize) &&
             U.isUserCode(Operand->getExprLoc()) &&
             !isGuarded(*Operand, Code) && !neverRuns(Code, *Called.Node))
      U.record(Suspect{Names.refTo(*Called.Callee), Index,
                       U.locate(Operand->getBeginLoc()), *Value});
  }
}

static void checkMask(const BinaryOperator &And, const Body &Code) {
  if (const Expr *Unit = roundingUnitOf(And, Code.context(),
                                        [&](const Expr &E) -> const Expr & {
                                          return Code.get<Locals>().resolve(E);
                                        }))
    if (auto Found = judge(*Unit, And, {1, "rounding with a mask"}, Code))
      Code.unit().report(Found->offer(
          Note{{}, "round by division, or choose a power of two"}));
}

static void checkBody(const Body &Code) {
  Unit &U = Code.unit();
  for (const Call &Called : Code.calls()) {
    if (std::optional<AlignmentArgument> Shape = alignmentArgumentOf(Called, U))
      checkAllocation(Called, *Shape, Code);
    else if (Called.Callee && !isVirtual(*Called.Callee) &&
             !U.get<Functions>().isLibrary(*Called.Callee))
      recordArguments(Called, Code);
  }
  for (const Stmt *Node : Code.nodes()) {
    if (const auto *Binary = dyn_cast<BinaryOperator>(Node)) {
      checkMask(*Binary, Code);
    } else if (const auto *Cast = dyn_cast<ExplicitCastExpr>(Node);
               Cast && Cast->getType()->isAlignValT()) {
      const Expr *Value = Cast->getSubExpr();
      if (const auto *List = dyn_cast<InitListExpr>(Value);
          List && List->getNumInits() == 1)
        Value = List->getInit(0);
      if (auto Found = judge(*Value, *Cast, {1, "'std::align_val_t'"}, Code))
        U.report(*Found);
    }
  }
}

static void followWrappers(Program &Linked) {
  auto Handovers = Linked.byDefinition<Handover>();
  std::vector<std::vector<FunctionId>> Callees(Handovers.size());
  for (auto [Steps, Ids] : llvm::zip(Handovers, Callees))
    for (const Handover *Step : Steps)
      if (std::optional<FunctionId> Id = Linked.resolve(Step->Callee))
        Ids.push_back(*Id);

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

const Check checks::AlignedArgument{
    "attr-aligned-argument",
    "an alignment that is no power of two, or is otherwise invalid",
    [](Inspection &I) {
      I.lookAround(callExpr(takesAlignment(&I.unit())));
      // Rounding also happens outside any body: in enumerators, in array sizes.
      I.onMatch<BinaryOperator>(binaryOperator(roundsByInvalidConstant()),
                                [](Unit &U, const BinaryOperator &And) {
                                  checkMask(And, Body::around(U, And));
                                });
      I.onBody(checkBody);
      I.onEnd(checkDeclaredAlignments);
    },
    followWrappers};

} // namespace attrlint

//===- AddressTracer.cpp - Recording where a body's addresses go ----------===//

#include "attrlint/Analysis/AddressTracer.h"
#include "AddressExcuses.h"
#include "AddressSources.h"
#include "AddressTests.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Conditions.h"
#include "attrlint/Analysis/Constants.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Syntax.h"
#include <map>

using namespace clang;

namespace attrlint {

static bool hasSource(const Addresses &Value) {
  return llvm::any_of(
      Value, [](const Address &A) { return A.From == Address::Source; });
}

namespace {

class Tracer {
public:
  Tracer(const Body &Code, std::vector<Escape> &Escapes)
      : Code(Code), U(Code.unit()), Values(Code), Tests(Code, Values),
        Escapes(Escapes) {}

  void trace() {
    Paths.TestedParameters = Tests.parameters();
    forEachSink(Code, [this](const Expr &Value, const Holder &Into,
                             const Stmt &Node) { addSink(Value, Into, Node); });
    for (const Call &Called : Code.calls()) {
      if (passesAddress(Called))
        Values.indexOf(Called);
      addStoredBlock(Called);
    }
    if (Code.function() &&
        carriesAddress(Code.function()->getReturnType(), U.context()))
      addResults();
    if (Paths.Uses.empty() && Values.calls().empty() &&
        !isKnown(Paths.Returned) && Paths.TestedParameters.empty())
      return;

    AddressFlow Flow{.IsUserCode = U.isUserCode(Code.owner()->getLocation())};
    auto &Names = U.get<Functions>();
    if (Code.function())
      Flow.Function = Names.refTo(*Code.function());
    // Describing a call can bring in those that make its arguments.
    while (Paths.Calls.size() < Values.calls().size()) {
      Call Called = Values.calls()[Paths.Calls.size()];
      Flow.Callees.push_back(Names.refTo(*Called.Callee));
      Paths.Calls.push_back(describeCall(Called));
    }
    Paths.Sources.resize(Values.origins().size());
    for (unsigned Index : UsedSources)
      Paths.Sources[Index] = describe(Values.origins()[Index], U);
    Flow.Code = std::move(Paths);
    if (Flow.Function)
      U.record(std::move(Flow));
    else
      U.record(InitializerFlow{std::move(Flow)});
  }

private:
  Addresses keep(Addresses Value) {
    for (const Address &A : Value)
      if (A.From == Address::Source)
        UsedSources.insert(A.Index);
    return Value;
  }

  bool isInByteHelper(const Expr &Value) {
    return !U.settings().ByteHelpers.empty() &&
           U.directives().passesThroughMacro(
               Value.getBeginLoc(), [&](StringRef Name, SourceLocation) {
                 return llvm::is_contained(U.settings().ByteHelpers, Name);
               });
  }

  void addSink(const Expr &Value, const Holder &Into, const Stmt &Node) {
    if (promisedAlignment(Into.Type, U.context()) > 1)
      addUse(Into.Type->isReferenceType() ? Values.addressOf(Value)
                                          : Values.valueOf(Value),
             Value, Into, Node);
  }

  /// `posix_memalign((void **)&p, ...)` stores its block as the type of `p`.
  void addStoredBlock(const Call &Called) {
    const Expr *Target =
        Called.Arguments.empty()
            ? nullptr
            : addressedLvalue(*Called.Arguments.front()->IgnoreParenCasts());
    if (Target && promisedAlignment(Target->getType(), U.context()) > 1)
      addUse(Values.storedBy(*Called.Node), *Called.Node,
             {Holder::Memory, Target->getType()}, *Called.Node);
  }

  /// Forgets the parameters of which Node makes only an optional demand.
  Addresses withoutFastPath(Addresses Value, const Stmt &Node) {
    for (Address &A : Value)
      if (A.From == Address::Parameter && isFastPath(Node, Code))
        A = {};
    return Value;
  }

  void addUse(Addresses Held, const Expr &Value, const Holder &Into,
              const Stmt &Node) {
    AddressUse Use{.Value = withoutFastPath(std::move(Held), Node),
                   .Alignment = promisedAlignment(Into.Type, U.context())};
    bool IsLocal =
        Into.Kind == Holder::Local && Code.get<Locals>().find(Into.Target);
    for (Address &A : Use.Value)
      if (A.Checked >= Use.Alignment ||
          (IsLocal && A.From == Address::Parameter))
        A = {};
    if (!isKnown(Use.Value) || (IsLocal && Values.promiseOf(Into.local()) == 1))
      return;
    // A variable may be given its value first, and the address tested after.
    Use.Position =
        IsLocal ? Code.nodes().size() : Code.position(Node).value_or(0);
    Use.Value = Tests.unguarded(Use.Value, Use.Position);
    Use.IsOverAligned = isOverAligned(Into.Type->getPointeeType(), U.context());
    Use.IsVolatile = Into.Type->getPointeeType().isVolatileQualified();
    if (llvm::none_of(Use.Value, [&](const Address &A) {
          return A.From == Address::Source
                     ? Use.IsOverAligned || Values.origins()[A.Index].Kind !=
                                                AddressSource::Storage
                     : A.From != Address::Unknown;
        }))
      return;

    std::optional<Precondition> When = preconditionOf(Node, Code);
    if (!When || isInByteHelper(Value) ||
        (Into.Kind == Holder::Argument && hasSource(Use.Value) &&
         takesAnyAddress(Into.Called, Into.Index, U)))
      return;
    Use.When = std::move(*When);
    // One access of a parameter says as much as a hundred equal ones.
    if (llvm::all_of(
            Use.Value,
            [](const Address &A) { return A.From == Address::Parameter; }) &&
        !ParameterUses
             .emplace(Use.Value, Use.Alignment, Use.IsVolatile, Use.When)
             .second)
      return;
    Use.At = U.locate(Value.IgnoreParenImpCasts()->getBeginLoc());
    Use.Description = describe(Into, U);
    addEscape(Use, Value, Into);
    Use.Value = keep(std::move(Use.Value));
    Paths.Uses.push_back(std::move(Use));
  }

  void addEscape(const AddressUse &Use, const Expr &Value, const Holder &Into) {
    for (const Address &A : Use.Value) {
      if (A.From != Address::Source)
        continue;
      const AddressValues::Origin &Start = Values.origins()[A.Index];
      if (shortfall(describe(Start, U), A.Moved, Use.Alignment,
                    Use.IsOverAligned))
        return Escapes.push_back({Use.At, Into, &Value, Start.Kind, Start.Node,
                                  Start.Where, A.Moved});
    }
  }

  Addresses carriedBy(const Call &Called, size_t Index) {
    QualType Type = Called.parameterType(Index);
    return !Type.isNull() && carriesAddress(Type, U.context())
               ? withoutFastPath(Values.valueOf(*Called.Arguments[Index]),
                                 *Called.Node)
               : Addresses();
  }

  bool passesAddress(const Call &Called) {
    return Called.Callee && !isVirtual(*Called.Callee) &&
           !U.get<Functions>().isLibrary(*Called.Callee) &&
           llvm::any_of(llvm::seq(Called.Arguments.size()),
                        [&](size_t Index) {
                          return isKnown(carriedBy(Called, Index));
                        }) &&
           !isByteHelper(Called, U) && !isInByteHelper(*Called.Node);
  }

  /// Whether a branch depends on Result, here or in a predicate's caller.
  bool isVerdict(const Expr &Result) {
    const Stmt *User = &Result;
    while (isa_and_nonnull<Expr>(User))
      User = Code.parent(*User);
    return isa_and_nonnull<ReturnStmt>(User) || decidesBranch(Code, Result);
  }

  AddressCall describeCall(const Call &Called) {
    AddressCall Result{U.locate(Called.Node->getExprLoc())};
    std::optional<Precondition> When = passesAddress(Called)
                                           ? preconditionOf(*Called.Node, Code)
                                           : std::nullopt;
    if (!When)
      return Result;
    Result.When = std::move(*When);
    Result.Position = Code.position(*Called.Node).value_or(0);
    Result.IsTested =
        Called.Node->getType()->isPointerType() ||
        (Called.Node->getType()->isIntegerType() && isVerdict(*Called.Node));
    for (auto [Index, Operand] : llvm::enumerate(Called.Arguments)) {
      AddressCall::Argument &Argument = Result.Arguments.emplace_back();
      Argument.Value =
          keep(Tests.unguarded(carriedBy(Called, Index), Result.Position));
      if (isKnown(Argument.Value))
        Argument.At = U.locate(Operand->getBeginLoc());
      if (!Operand->getType()->isIntegerType())
        continue;
      Argument.Constant = constantOf(*Operand, U.context());
      const auto *Parameter =
          asName<ParmVarDecl>(Operand->IgnoreParenImpCasts());
      if (const Local *Info = Code.get<Locals>().find(Parameter);
          Info && Info->Writes.size() == 1 &&
          Info->Writes[0].How == Write::Entry)
        Argument.Parameter = Parameter->getFunctionScopeIndex();
    }
    return Result;
  }

  void addResults() {
    for (auto [Position, Node] : llvm::enumerate(Code.nodes())) {
      const auto *Return = dyn_cast<ReturnStmt>(Node);
      if (!Return || !Return->getRetValue())
        continue;
      for (const Address &A : keep(Tests.unguarded(
               Values.valueOf(*Return->getRetValue()), Position)))
        include(Paths.Returned, A);
    }
  }

  const Body &Code;
  Unit &U;
  AddressValues Values;
  AddressTests Tests;
  std::vector<Escape> &Escapes;
  AddressFlow::Paths Paths;

  std::set<unsigned> UsedSources;
  std::set<std::tuple<Addresses, uint64_t, bool, Precondition>> ParameterUses;
};

} // namespace

AddressTrace::AddressTrace(const Body &Code) { Tracer(Code, Escapes).trace(); }

} // namespace attrlint

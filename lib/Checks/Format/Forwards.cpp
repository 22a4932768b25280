//===- Forwards.cpp - Where a function passes its strings -----------------===//

#include "Facts.h"
#include "attrlint/Analysis/Conditions.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Locals.h"
#include "attrlint/Analysis/Syntax.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace attrlint {

static bool pointsToWritable(QualType Type) {
  return Type->isPointerType() && !Type->getPointeeType().isConstQualified();
}

/// Old code passes formats on as `char *`, and that is no sign of a write.
static bool onlyReadsFormat(const Call &Called) {
  return Called.Callee && (libraryName(*Called.Callee).ends_with("va_start") ||
                           signatureOf(*Called.Callee).takesArguments());
}

/// Whether the text behind Read may be written. Adds the variables that get a
/// copy of the pointer to Copies.
static bool leadsToWrite(const DeclRefExpr &Read, const Body &Code,
                         llvm::SetVector<const Decl *> &Copies) {
  for (const Stmt *User = Code.user(Read); User; User = Code.user(*User)) {
    if (const auto *Declaration = dyn_cast<DeclStmt>(User))
      Copies.insert_range(Declaration->decls());
    const auto *E = dyn_cast<Expr>(User);
    if (!E)
      return false;
    if (std::optional<Call> Called = asCall(*E))
      return !onlyReadsFormat(*Called);
    if (assignedBy(*E))
      return true;
    // Harmless once it is const, a character or a truth value.
    if (E->isPRValue() && !pointsToWritable(E->getType()))
      return false;
  }
  return false;
}

/// Whether the text behind a `char *` parameter may be rewritten.
static bool mayBeRewritten(const ParmVarDecl &Parameter, const Body &Code) {
  if (!pointsToWritable(Parameter.getType()))
    return false;
  llvm::SetVector<const Decl *> Copies;
  Copies.insert(&Parameter);
  for (size_t Next = 0; Next != Copies.size(); ++Next) {
    const Local *Info = Code.get<Locals>().find(Copies[Next]);
    if (!Info || llvm::any_of(Info->Reads, [&](const DeclRefExpr *Read) {
          return leadsToWrite(*Read, Code, Copies);
        }))
      return true;
  }
  return false;
}

const ParmVarDecl *formatParameterIn(const Expr &Format, const Body &Code) {
  auto &Variables = Code.get<Locals>();
  if (const ParmVarDecl *Parameter = Variables.unchangedParameter(Format))
    return !Parameter->getType()->isPointerType() ||
                   mayBeRewritten(*Parameter, Code)
               ? nullptr
               : Parameter;
  const Expr *Original = translatedBy(Variables.resolve(Format));
  // Only an earlier value can feed this one, which rules out cycles.
  return Original && Code.position(*Original) < Code.position(Format)
             ? formatParameterIn(*Original, Code)
             : nullptr;
}

static const Decl *variableIn(const Expr &E) {
  const Expr *Core = E.IgnoreParenCasts();
  // A va_list that is a struct is copied by a constructor in C++.
  if (std::optional<Call> Copy = asCall(*Core); Copy && Copy->Callee &&
                                                Copy->Callee->isTrivial() &&
                                                Copy->Arguments.size() == 1)
    Core = Copy->Arguments.front()->IgnoreParenCasts();
  if (const Expr *Forwarded = forwardedOperand(*Core))
    Core = Forwarded->IgnoreParenCasts();
  return asName(Core);
}

namespace {

/// Which calls get a va_list that holds all the arguments, with none taken off.
class WholeLists {
public:
  WholeLists(const Body &Code, const Signature &Shape) {
    for (auto [Parameter, Kind] :
         llvm::zip(Code.function()->parameters(), Shape.Parameters))
      if (Kind == Signature::List)
        start(Parameter, Forward::GivenList);
    if (!Shape.takesArguments())
      return;
    for (const Stmt *Node : Code.nodes()) {

      if (const auto *Take = dyn_cast<VAArgExpr>(Node))
        consume(*Take->getSubExpr());
      else if (const Expr *Addressed = operandOf(Node, UO_AddrOf))
        consume(*Addressed);
      else if (std::optional<Call> Called = asCall(*Node))
        see(*Called);
    }
  }

  Forward::Source passedTo(const Call &Called) const {
    return Passes[Passed.lookup(Called.Node)];
  }

private:
  size_t passOf(const Expr &List) const {
    return Current.lookup(variableIn(List));
  }
  void start(const Decl *List, Forward::Source Values) {
    if (!List)
      return;
    Current[List] = Passes.size();
    Passes.push_back(Values);
  }
  /// This spoils earlier calls of the pass too: they may share a loop with it,
  /// or be the shortcut of a hand-written dialect.
  void consume(const Expr &List) { Passes[passOf(List)] = Forward::None; }

  void see(const Call &Called) {
    ArrayRef<const Expr *> Arguments = Called.Arguments;
    StringRef Name = Called.Callee ? libraryName(*Called.Callee) : "";
    if (Name.ends_with("va_start") && !Arguments.empty())
      return start(variableIn(*Arguments[0]), Forward::OwnList);
    if (Name == "va_copy" && Arguments.size() == 2)
      return start(variableIn(*Arguments[0]), Passes[passOf(*Arguments[1])]);
    for (const Expr *Operand : Arguments)
      if (size_t Pass = passOf(*Operand))
        Passed[Called.Node] = Pass;
  }

  /// A pass runs from one start of a list to the next. Number 0 stands for
  /// none.
  SmallVector<Forward::Source> Passes{Forward::None};
  llvm::SmallDenseMap<const Decl *, size_t> Current;
  llvm::SmallDenseMap<const Expr *, size_t> Passed;
};

} // namespace

/// The argument from which Called gets exactly the function's own pack.
static std::optional<unsigned> findPack(const Call &Called, const Body &Code,
                                        const Signature &Shape) {
  ArrayRef<const Expr *> Arguments = Called.Arguments;
  if (!Shape.HasPack) {
    const auto *Last = dyn_cast<CallExpr>(Arguments.back()->IgnoreParenCasts());
    const FunctionDecl *Callee = Last ? Last->getDirectCallee() : nullptr;
    if (Callee && libraryName(*Callee) == "va_arg_pack")
      return Arguments.size() - 1;
    return std::nullopt;
  }
  auto Pack =
      Code.function()->parameters().drop_front(Shape.FirstVariadic.value_or(0));
  if (Pack.size() > Arguments.size() ||
      !llvm::equal(Pack, Arguments.take_back(Pack.size()),
                   [](const ParmVarDecl *Parameter, const Expr *Operand) {
                     return !isa<ExplicitCastExpr>(
                                Operand->IgnoreParenImpCasts()) &&
                            variableIn(*Operand) == Parameter;
                   }))
    return std::nullopt;
  return Arguments.size() - Pack.size();
}

void recordForwards(const Body &Code) {
  if (!Code.function())
    return;
  const FunctionDecl &Function = *Code.function();
  Forwarder Result{.Shape = signatureOf(Function)};
  const Signature &Shape = Result.Shape;
  if (!llvm::is_contained(Shape.Parameters, Signature::String))
    return;
  Unit &U = Code.unit();
  auto &Names = U.get<Functions>();
  WholeLists Lists(Code, Shape);

  for (const Call &Called : Code.calls()) {
    if (!Called.Callee || Called.Arguments.empty())
      continue;
    Forward Step;
    llvm::append_range(Step.Declared, knownFormatUses(*Called.Callee));
    if (Step.Declared.empty() &&
        (isVirtual(*Called.Callee) || Names.isLibrary(*Called.Callee)))
      continue;
    Step.Values = Lists.passedTo(Called);
    if (std::optional<unsigned> Start = findPack(Called, Code, Shape)) {
      Step.Values = Forward::Pack;
      Step.PackStart = *Start;
    }
    // Without values, only strftime and its wrappers are of interest.
    if (Step.Values == Forward::None && Called.Callee->isVariadic())
      continue;
    for (auto [Index, Operand] : llvm::enumerate(
             Called.Arguments.take_front(Called.Callee->getNumParams()))) {
      const ParmVarDecl *Parameter = Operand->getType()->isPointerType()
                                         ? formatParameterIn(*Operand, Code)
                                         : nullptr;
      if (!Parameter ||
          Shape.Parameters[Parameter->getFunctionScopeIndex()] !=
              Signature::String ||
          neverRuns(Code, *Called.Node))
        continue;
      Step.At = U.locate(Operand->getExprLoc());
      Step.Parameter = Parameter->getFunctionScopeIndex();
      Step.Argument = Index;
      Step.Callee = Names.refTo(*Called.Callee);
      Result.Forwards.push_back(Step);
    }
  }

  llvm::append_range(Result.Declared,
                     knownFormatUses(*Function.getMostRecentDecl()));
  if (Result.Forwards.empty() && Result.Declared.empty())
    return;
  Result.Function = Names.refTo(Function);
  Result.Name = U.locate(Function.getLocation());
  Result.IsUserCode = U.isUserCode(Function.getLocation());
  U.record(std::move(Result));
  recordSeenDeclaration(*Function.getMostRecentDecl(), U);
}

} // namespace attrlint

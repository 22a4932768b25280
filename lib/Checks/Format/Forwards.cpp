//===- Forwards.cpp - Where a function passes its strings -----------------===//

#include "Facts.h"
#include "attrlint/Analysis/Conditions.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Locals.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace attrlint {

/// Whether the text behind a `char *` parameter may be rewritten.
static bool mayBeRewritten(const ParmVarDecl &Parameter, const Body &Code) {
  const Local *Info = Code.get<Locals>().find(&Parameter);
  if (!Info || Parameter.getType()->getPointeeType().isConstQualified())
    return false;
  return llvm::any_of(Info->Reads, [&](const DeclRefExpr *Read) {
    // Harmless once it is const, a character, a truth value or an argument of
    // va_start.
    for (const Stmt *User = Code.user(*Read); User; User = Code.user(*User)) {
      const auto *E = dyn_cast<Expr>(User);
      if (!E)
        return isa<DeclStmt, ReturnStmt>(User);
      if (std::optional<Call> Called = asCall(*E))
        return Called->Callee && Called->Callee->getBuiltinID() != 0 &&
               !libraryName(*Called->Callee).contains("va_start") &&
               !libraryFormatUse(*Called->Callee);
      const auto *Binary = dyn_cast<BinaryOperator>(E);
      if ((Binary && Binary->isAssignmentOp()) ||
          (isa<UnaryOperator>(E) &&
           cast<UnaryOperator>(E)->isIncrementDecrementOp()))
        return true;
      if (E->isPRValue() && (!E->getType()->isPointerType() ||
                             E->getType()->getPointeeType().isConstQualified()))
        return false;
    }
    return false;
  });
}

const ParmVarDecl *formatParameterIn(const Expr &Format, const Body &Code) {
  auto &Variables = Code.get<Locals>();
  if (const ParmVarDecl *Parameter = Variables.unchangedParameter(Format))
    return !Parameter->getType()->isPointerType() ||
                   mayBeRewritten(*Parameter, Code)
               ? nullptr
               : Parameter;
  const auto *Translation = dyn_cast<CallExpr>(&Variables.resolve(Format));
  const FunctionDecl *Callee =
      Translation ? Translation->getDirectCallee() : nullptr;
  const auto *Attribute = Callee ? Callee->getAttr<FormatArgAttr>() : nullptr;
  if (!Attribute ||
      Attribute->getFormatIdx().getASTIndex() >= Translation->getNumArgs())
    return nullptr;
  const Expr &Original =
      *Translation->getArg(Attribute->getFormatIdx().getASTIndex());
  // Only an earlier value can feed this one, which rules out cycles.
  return Code.position(Original) < Code.position(Format)
             ? formatParameterIn(Original, Code)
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
  const auto *Name = dyn_cast<DeclRefExpr>(Core);
  return Name ? Name->getDecl() : nullptr;
}

using ListSources = llvm::SmallDenseMap<const Decl *, Forward::Source, 4>;

/// The va_lists that hold all the arguments, with none taken off.
static ListSources findWholeLists(const Body &Code, const Signature &Shape) {
  ListSources Lists;
  for (auto [Parameter, Kind] :
       llvm::zip(Code.function()->parameters(), Shape.Parameters))
    if (Kind == Signature::List)
      Lists[Parameter] = Forward::GivenList;
  llvm::SmallPtrSet<const Decl *, 2> Consumed;
  for (const Stmt *Node : Code.nodes())
    if (const auto *Take = dyn_cast<VAArgExpr>(Node))
      Consumed.insert(variableIn(*Take->getSubExpr()));
  for (const Call &Called : Code.calls()) {
    StringRef Name = Called.Callee ? libraryName(*Called.Callee) : "";
    if (Name.ends_with("va_start") && !Called.Arguments.empty())
      Lists[variableIn(*Called.Arguments[0])] = Forward::OwnList;
    else if (Name == "va_copy" && Called.Arguments.size() == 2 &&
             !Consumed.contains(variableIn(*Called.Arguments[1])))
      Lists[variableIn(*Called.Arguments[0])] =
          Lists.lookup(variableIn(*Called.Arguments[1]));
  }
  for (const Decl *List : Consumed)
    Lists.erase(List);
  Lists.erase(nullptr);
  return Lists;
}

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
  ListSources Lists =
      Shape.takesArguments() ? findWholeLists(Code, Shape) : ListSources();

  for (const Call &Called : Code.calls()) {
    if (!Called.Callee || Called.Arguments.empty())
      continue;
    Forward Step;
    llvm::append_range(Step.Declared, knownFormatUses(*Called.Callee));
    if (Step.Declared.empty() &&
        (isVirtual(*Called.Callee) || Names.isLibrary(*Called.Callee)))
      continue;
    for (const Expr *Operand : Called.Arguments)
      Step.Values = std::max(Step.Values, Lists.lookup(variableIn(*Operand)));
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
  recordSeenDeclaration(Function, U);
}

} // namespace attrlint

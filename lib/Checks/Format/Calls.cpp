//===- Calls.cpp - Calls that the compiler does not check -----------------===//
//
// Whether the callee takes a format is not known yet, so each call is judged as
// both printf and scanf, and the link step picks.
//
//===----------------------------------------------------------------------===//

#include "Facts.h"
#include "attrlint/Analysis/Conditions.h"
#include "attrlint/Analysis/Constants.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Locals.h"
#include "attrlint/Analysis/Sinks.h"
#include "attrlint/Analysis/Syntax.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace attrlint {

/// The literals that Format may be. Null stands for any other value.
static void findLiterals(const Expr &Format, const ASTContext &Context,
                         SmallVectorImpl<const StringLiteral *> &Found) {
  const Expr *Core = Format.IgnoreParenCasts();
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Core)) {
    findLiterals(*Choice->getLHS(), Context, Found);
    return findLiterals(*Choice->getRHS(), Context, Found);
  }
  if (const Expr *Original = translatedBy(*Core))
    return findLiterals(*Original, Context, Found);
  const auto *Constant = asName<VarDecl>(Core);
  if (Constant && !isa<ParmVarDecl>(Constant) &&
      Constant->getAnyInitializer() && Constant->getType().isConstant(Context))
    Core = Constant->getAnyInitializer()->IgnoreParenCasts();
  const auto *Literal = dyn_cast<StringLiteral>(Core);
  Found.push_back(Literal && Literal->getCharByteWidth() == 1 ? Literal
                                                              : nullptr);
}

/// Checked is what the compiler takes the call for, if it checks it. It then
/// remains to learn what it would say if the attribute named a later string.
static void judge(const Call &Called, const Signature &Shape,
                  CallProblem Template, const Body &Code,
                  const FormatUse *Checked = nullptr) {
  Unit &U = Code.unit();
  std::optional<ArrayRef<const Expr *>> Values;
  if (Shape.FirstVariadic)
    Values = Called.Arguments.drop_front(*Shape.FirstVariadic);
  for (auto [Index, Kind] : llvm::enumerate(Shape.Parameters)) {
    if (Kind != Signature::String || (Checked && Index <= Checked->Format) ||
        Index >= Shape.FirstVariadic.value_or(Index + 1))
      continue;
    Template.Format = Index;
    const Expr &Format = *Called.Arguments[Index];
    SmallVector<const StringLiteral *, 1> Literals;
    // With no values, a variable is a fault of its own to compilers.
    findLiterals(Values && !Values->empty() ? Code.get<Locals>().resolve(Format)
                                            : Format,
                 U.context(), Literals);
    for (Archetype Dialect : {Archetype::Printf, Archetype::Scanf}) {
      for (const StringLiteral *Literal : Literals) {
        std::optional<Complaint> Result;
        if (Literal)
          Result = checkFormat(Dialect, *Literal, Values, U);
        else if (Values && Values->empty())
          Result = {Format.getExprLoc(),
                    "this format is no literal, and has no arguments"};
        if (!Result || (Checked && Result->IsDefect))
          continue;
        Template.Kind = Dialect;
        Template.Problem = {
            U.locate(Result->Loc.isValid() ? Result->Loc : Format.getExprLoc()),
            Result->Message};
        // A dead call harms nothing, and an override may have another dialect.
        // Compilers warn about both all the same.
        Template.IsDefect =
            Result->IsDefect && !(Called.Callee && isVirtual(*Called.Callee)) &&
            U.isUserCode(Format.getExprLoc()) && !neverRuns(Code, *Called.Node);
        U.record(Template);
      }
    }
  }
}

static const FunctionProtoType *variadicPointee(QualType Type) {
  const auto *Prototype =
      Type->isPointerType() ? Type->getPointeeType()->getAs<FunctionProtoType>()
                            : nullptr;
  return Prototype && Prototype->isVariadic() ? Prototype : nullptr;
}

static void judgeIndirect(const Call &Called, const Body &Code) {
  Unit &U = Code.unit();
  const auto *Invocation = cast<CallExpr>(Called.Node);
  const FunctionProtoType *Prototype =
      variadicPointee(Invocation->getCallee()->getType());
  const Expr *Pointer = Invocation->getCallee()->IgnoreParenImpCasts();
  while (const Expr *Inner = operandOf(Pointer, UO_Deref))
    Pointer = Inner->IgnoreParenImpCasts();
  const ValueDecl *Slot = namedBy(*Pointer);
  if (!Prototype || !Slot || Slot->hasAttr<FormatAttr>() ||
      isa<ParmVarDecl>(Slot))
    return;

  CallProblem Template;
  Expr::EvalResult Constant;
  if (Pointer->EvaluateAsRValue(Constant, U.context()) &&
      Constant.Val.isLValue()) {
    if (const auto *Target = dyn_cast_or_null<FunctionDecl>(
            Constant.Val.getLValueBase().dyn_cast<const ValueDecl *>())) {
      Template.Callee = U.get<Functions>().refTo(*Target);
      llvm::append_range(Template.Declared, knownFormatUses(*Target));
    }
  }
  Template.Pointer = U.locate(Slot->getCanonicalDecl()->getLocation());
  Signature Shape{.FirstVariadic = Prototype->getNumParams()};
  for (QualType Type : Prototype->getParamTypes())
    Shape.Parameters.push_back(Signature::kindOf(Type));
  judge(Called, Shape, Template, Code);
}

static void recordTarget(const ValueDecl &Slot, const Expr *Value, Unit &U) {
  const Expr *Core = Value ? Value->IgnoreParenCasts() : nullptr;
  if (const auto *Choice = dyn_cast_or_null<ConditionalOperator>(Core)) {
    recordTarget(Slot, Choice->getLHS(), U);
    return recordTarget(Slot, Choice->getRHS(), U);
  }
  if (Core &&
      (isa<ImplicitValueInitExpr>(Core) || isNullPointer(*Core, U.context())))
    return;
  if (const Expr *Addressed = Core ? addressedLvalue(*Core) : nullptr)
    Core = Addressed;
  PointerTarget Result{U.locate(Slot.getCanonicalDecl()->getLocation())};
  Result.IsShared = !U.isInMainFile(Slot.getLocation()) ||
                    (isa<VarDecl>(Slot) && Slot.isExternallyVisible());
  if (const auto *Target =
          dyn_cast_or_null<FunctionDecl>(Core ? namedBy(*Core) : nullptr)) {
    Result.Target = U.get<Functions>().refTo(*Target);
    llvm::append_range(Result.Declared, knownFormatUses(*Target));
  }
  U.record(std::move(Result));
}

static void recordTargets(const Body &Code) {
  if (llvm::none_of(Code.nodes(), [](const Stmt *Node) {
        const auto *E = dyn_cast<Expr>(Node);
        return E && !E->getType().isNull() && variadicPointee(E->getType());
      }))
    return;
  forEachSink(Code, [&](const Expr &Value, const Holder &Into, const Stmt &) {
    if (Into.Target && variadicPointee(Into.Type))
      recordTarget(*Into.Target, &Value, Code.unit());
    // Through its address, anything may be stored to it.
    const Expr *Lvalue =
        Into.Type->isReferenceType() ? &Value : addressedLvalue(Value);
    if (const ValueDecl *Slot = Lvalue ? namedBy(*Lvalue) : nullptr;
        Slot && variadicPointee(Lvalue->getType()))
      recordTarget(*Slot, nullptr, Code.unit());
  });
}

void recordCalls(const Body &Code) {
  Unit &U = Code.unit();
  recordTargets(Code);
  for (const Call &Called : Code.calls()) {
    if (!Called.Callee) {
      judgeIndirect(Called, Code);
      continue;
    }
    const FunctionDecl &Callee = *Called.Callee;
    if (U.get<Functions>().isLibrary(Callee))
      continue;
    Signature Shape = signatureOf(Callee);
    if (!Shape.takesArguments() ||
        Called.Arguments.size() < Callee.getNumParams() ||
        !llvm::is_contained(Shape.Parameters, Signature::String))
      continue;
    recordSeenDeclaration(Callee, U);
    // What counts is the declaration that this call sees.
    SmallVector<FormatUse, 1> Uses = knownFormatUses(Callee);
    const FormatUse *Checked = llvm::find_if(Uses, [&](const FormatUse &Use) {
      return Use.Kind != Archetype::Strftime &&
             (Use.FirstArgument || !Shape.FirstVariadic);
    });
    judge(Called, Shape, {U.get<Functions>().refTo(Callee)}, Code,
          Checked == Uses.end() ? nullptr : Checked);
  }
}

} // namespace attrlint

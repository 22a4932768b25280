//===- RetypeLocal.cpp - A pointee with alignment 1 -----------------------===//
//
// The attribute lowers alignment only on a typedef. Written inside the
// pointer's declaration, it would apply to the pointer and cure nothing.
//
//===----------------------------------------------------------------------===//

#include "Repairs.h"
#include "attrlint/Analysis/Conditions.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/Locals.h"
#include "attrlint/Analysis/Syntax.h"
#include "attrlint/Core/Text.h"
#include "clang/AST/TypeLoc.h"

using namespace clang;

namespace attrlint {

/// Whether the value of Pointer is only dereferenced, compared or stepped.
static bool staysLocal(const Expr &Pointer, const VarDecl &Variable,
                       const Body &Code) {
  if (const Expr *Pointee = dereferenceOf(Pointer, Code))
    return usageOf(*Pointee, Code) != Usage::Escapes;
  const Stmt *User = Code.user(Pointer);
  const auto *Parent = dyn_cast_or_null<Expr>(User);
  if (!Parent)
    return !isa_and_nonnull<ReturnStmt, DeclStmt, AsmStmt>(User) &&
           !isa_and_nonnull<StmtExpr>(User ? Code.parent(*User) : nullptr);
  if (const auto *Binary = asBinary(Parent, BO_Assign))
    return namedBy(*Binary->getLHS()) == &Variable &&
           staysLocal(*Parent, Variable, Code);
  if (!isa<ImplicitCastExpr, UnaryOperator, BinaryOperator>(Parent) ||
      operandOf(Parent, UO_AddrOf))
    return false;
  return !Parent->getType()->isPointerType() ||
         staysLocal(*Parent, Variable, Code);
}

/// The text that names the pointee in `const T *`, if it is written like that.
static SourceRange pointeeName(const TypeSourceInfo *Written) {
  auto Pointer =
      Written->getTypeLoc().getUnqualifiedLoc().getAs<PointerTypeLoc>();
  if (!Pointer)
    return {};
  TypeLoc Pointee = Pointer.getPointeeLoc().getUnqualifiedLoc();
  return Pointee.getNextTypeLoc() ? SourceRange() : Pointee.getSourceRange();
}

static std::string typedefNameFor(StringRef Type, Unit &U) {
  std::string Stem = "unaligned_";
  for (char C : Type)
    if (isAsciiIdentifierContinue(C) || Stem.back() != '_')
      Stem += isAsciiIdentifierContinue(C) ? C : '_';
  return unusedName(U, Stem);
}

static bool isVisibleAtStart(QualType Type, const Body &Code) {
  const Decl *Named = declarationOf(Type);
  return !isa<TypeOfExprType, DecltypeType>(Type.getTypePtr()) &&
         (!Named || Named->getParentFunctionOrMethod() != Code.function());
}

/// The token that the typedef can follow. Invalid if there is none.
static SourceLocation typedefPlace(const Expr &Use, const Body &Code) {
  const auto *Block = Code.function()
                          ? dyn_cast<CompoundStmt>(Code.function()->getBody())
                          : nullptr;
  // A constructor's initialisers do not see into its body.
  if (!Block || !isWithin(Code, Use, *Block))
    return {};
  // Floating-point pragmas and local labels must come first in their block.
  SourceLocation Last = Block->getLBracLoc();
  if (Block->hasStoredFPFeatures() ||
      mentions(
          textOf(Code.unit(), {Last, Code.unit().sources().getExpansionLoc(
                                         Block->body_front()->getBeginLoc())}),
          "STDC"))
    return {};
  for (const Stmt *Each : Block->body())
    if (const auto *Group = dyn_cast<DeclStmt>(Each);
        Group && isa<LabelDecl>(*Group->decl_begin()))
      Last = Group->getEndLoc();
  return Last;
}

FixOrRefusal retypeLocal(const Escape &Fault, const Body &Code) {
  Unit &U = Code.unit();
  const VarDecl &Variable = Fault.Into.local();
  const Local *Info = Code.get<Locals>().find(&Variable);
  auto Refuse = [&](SourceLocation Loc, StringRef Why) {
    return Note{U.locate(Loc), format("'{0}' {1}", Variable.getName(), Why)};
  };
  if (!Info || Info->isShared() || isa<ParmVarDecl>(Variable))
    return Refuse(Variable.getLocation(), "is shared with other code");
  for (const DeclRefExpr *Read : Info->Reads)
    if (!staysLocal(*Read, Variable, Code))
      return Refuse(Read->getLocation(), "is passed on here");

  QualType Pointee = Variable.getType()->getPointeeType();
  if (const auto *Deduced = dyn_cast<AutoType>(Pointee.getTypePtr()))
    Pointee = U.context().getQualifiedType(Deduced->getDeducedType(),
                                           Pointee.getLocalQualifiers());
  SourceRange Name = pointeeName(Variable.getTypeSourceInfo());
  if (Name.isInvalid() || !isSoleDeclarator(U, Variable) ||
      !isVisibleAtStart(Pointee, Code))
    return Refuse(Variable.getLocation(), "is not declared as a plain 'T *p'");

  SourceLocation Start = typedefPlace(*Fault.Value, Code);
  if (Start.isInvalid())
    return Refuse(Variable.getLocation(),
                  "needs a typedef, which has no place here");
  const Stmt *First = *Code.function()->getBody()->child_begin();

  // A qualifier that is written beside the name stays there.
  bool IsDeduced = Variable.getType()->getContainedAutoType();
  std::string Type = U.spell(Pointee.getLocalUnqualifiedType());
  std::string Typedef = typedefNameFor(Type, U);
  std::string Qualified =
      (Pointee.isLocalConstQualified() ? "const " : "") + Typedef;
  bool NamesConst =
      textOf(U, {Variable.getInnerLocStart(), Variable.getLocation()})
          .split('*')
          .first.contains("const");
  SmallVector<std::optional<Edit>> Edits{
      insertAfter(U, Start,
                  format("{0}typedef {1} __attribute__((__aligned__(1))) {2};",
                         newLineAt(U, First->getBeginLoc()), Type, Typedef)),
      replace(U, Name, IsDeduced && !NamesConst ? Qualified : Typedef)};

  // GCC warns about the conversion unless it is explicit.
  const Expr *Value = Fault.Value->IgnoreImpCasts();
  if (const auto *Cast = dyn_cast<CStyleCastExpr>(Value)) {
    Edits.push_back(replace(U, {Cast->getLParenLoc(), Cast->getRParenLoc()},
                            format("({0} *)", Qualified)));
  } else if (!isa<InitListExpr>(Value)) {
    bool IsCxx = U.context().getLangOpts().CPlusPlus;
    bool Encloses =
        IsCxx || isa<BinaryOperator, AbstractConditionalOperator>(Value);
    Edits.push_back(insertBefore(
        U, Value->getBeginLoc(),
        IsCxx ? format("static_cast<{0} *>(", Qualified)
              : format("({0} *){1}", Qualified, Encloses ? "(" : "")));
    if (Encloses)
      Edits.push_back(insertAfter(U, Value->getEndLoc(), ")"));
  }
  return makeFix(
      FixLevel::Safe,
      format("make '{0}' point at a type with alignment 1", Variable.getName()),
      Edits);
}

} // namespace attrlint

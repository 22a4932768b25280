//===- CopyReference.cpp - A value for a reference ------------------------===//

#include "Repairs.h"
#include "attrlint/Analysis/Conditions.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Syntax.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"

using namespace clang;

namespace attrlint {

namespace {

/// What becomes of a reference, from best to worst.
enum class Fate : uint8_t { Read, Returned, Kept };

/// Follows a reference through the bodies that it is passed to, those of the
/// standard library too.
class ReferenceFollower {
public:
  explicit ReferenceFollower(Unit &U) : U(U) {}

  Fate ofVariable(const VarDecl &Reference, const Body &Code) {
    Fate Worst = Fate::Read;
    for (const Stmt *Node : Code.nodes())
      if (asName(Node) == &Reference)
        Worst = std::max(Worst, ofLvalue(*cast<Expr>(Node), Code));
    return Worst;
  }

  Fate ofLvalue(const Expr &Lvalue, const Body &Code) {
    if (usageOf(Lvalue, Code) == Usage::Read)
      return Fate::Read;
    const Stmt *User = Code.user(Lvalue);
    if (!User)
      return Fate::Kept;
    if (isa<ReturnStmt>(User))
      return Fate::Returned;
    if (isa<ConditionalOperator, FullExpr>(User) || forwardedOperand(*User) ||
        operandOf(User, CK_NoOp))
      return ofLvalue(*cast<Expr>(User), Code);
    std::optional<Call> Called = asCall(*User);
    if (!Called)
      return Fate::Kept;
    Fate InCallee = ofParameter(*Called, indexOfArgument(*Called, Lvalue));
    return InCallee == Fate::Returned ? ofLvalue(*Called->Node, Code)
                                      : InCallee;
  }

private:
  Fate ofParameter(const Call &Called, size_t Index) {
    const FunctionDecl *Defined = definitionRunBy(Called);
    if (!Defined || Index >= Defined->getNumParams())
      return Fate::Kept;
    const ParmVarDecl &Parameter = *Defined->getParamDecl(Index);
    auto [Known, IsNew] = Fates.try_emplace(&Parameter, Fate::Kept);
    if (!IsNew)
      return Known->second;
    Fate Result = ofVariable(Parameter, Body(U, *Defined));
    return Fates[&Parameter] = Result;
  }

  Unit &U;
  llvm::DenseMap<const ParmVarDecl *, Fate> Fates;
};

} // namespace

/// Whether Parameter binds a temporary as well as it binds a member.
static bool acceptsValue(const FunctionDecl &Callee, unsigned Index) {
  QualType Type = Callee.getParamDecl(Index)->getType();
  // A deduced `T &` is const only as long as its argument is.
  if (const FunctionTemplateDecl *Template = Callee.getPrimaryTemplate()) {
    ArrayRef<ParmVarDecl *> Written =
        Template->getTemplatedDecl()->parameters();
    Type = Written[std::min<size_t>(Index, Written.size() - 1)]
               ->getType()
               .getNonPackExpansionType();
  }
  return Type->isReferenceType() && (Type->isRValueReferenceType() ||
                                     Type->getPointeeType().isConstQualified());
}

/// The nodes that are evaluated after First, up to but without Last.
static ArrayRef<const Stmt *> between(const Stmt &First, const Stmt &Last,
                                      const Body &Code) {
  return Code.nodes()
      .take_front(Code.position(Last).value_or(Code.nodes().size()))
      .drop_front(Code.position(First).value_or(0));
}

static bool isPlainValue(const Escape &Fault, const ASTContext &Context) {
  QualType Type = Fault.Value->getType();
  return Fault.Where.Member && !Type->isArrayType() &&
         Type.isTriviallyCopyableType(Context) &&
         Fault.Value->IgnoreParenImpCasts() == Fault.Source;
}

FixOrRefusal passValue(const Escape &Fault, const Body &Code) {
  Unit &U = Code.unit();
  const FunctionDecl *Callee = Fault.Into.Called.Callee;
  if (!Callee || !isPlainValue(Fault, U.context()) ||
      !acceptsValue(*Callee, Fault.Into.Index))
    return Note{{}, "the callee may change the member through this reference"};
  if (ReferenceFollower(U).ofLvalue(*Fault.Value, Code) != Fate::Read)
    return Note{{}, "the reference may outlive the call, and a copy would not"};
  if (const FunctionDecl *Defined = nullptr;
      !U.get<Functions>().isLibrary(*Callee) && Callee->hasBody(Defined))
    if (const Stmt *Culprit =
            Interference{Fault.Where.Member}.findIn(Body(U, *Defined)))
      return Note{U.locate(Culprit->getBeginLoc()),
                  "the callee may change the member here, and a copy would not "
                  "follow"};

  // The arguments are evaluated in any order.
  const Call &Called = Fault.Into.Called;
  SmallVector<const Stmt *> Others;
  for (const Stmt *Node : Code.nodes())
    if (Node != Called.Node && isWithin(Code, *Node, *Called.Node) &&
        (!Called.Object || !isWithin(Code, *Node, *Called.Object)))
      Others.push_back(Node);
  if (const Stmt *Culprit =
          Interference{Fault.Where.Member}.findAmong(Others, Code))
    return Note{U.locate(Culprit->getBeginLoc()),
                "the member may change here, and a copy would not follow"};

  std::string Type = spellAnywhere(Fault.Source->getType(), U);
  if (Type.empty())
    return Note{{}, "the member's type has no name to use here"};
  return makeFix(FixLevel::Safe, "pass the member's value",
                 {insertBefore(U, Fault.Value->getBeginLoc(),
                               format("static_cast<{0}>(", Type)),
                  insertAfter(U, Fault.Value->getEndLoc(), ")")});
}

FixOrRefusal copyIntoLocal(const Escape &Fault, const Body &Code) {
  Unit &U = Code.unit();
  const VarDecl &Reference = Fault.Into.local();
  auto Written = Reference.getTypeSourceInfo()
                     ->getTypeLoc()
                     .getAs<LValueReferenceTypeLoc>();
  if (!Written || isa<DecompositionDecl>(Reference) ||
      !isPlainValue(Fault, U.context()))
    return Note{{}, "this is not a plain 'T &' to one whole member"};
  if (ReferenceFollower(U).ofVariable(Reference, Code) != Fate::Read)
    return Note{{},
                format("'{0}' is more than read, so a copy would not do",
                       Reference.getName())};
  const Stmt *Scope = Fault.Value;
  while (Code.parent(*Scope) && !isa<CompoundStmt>(Scope))
    Scope = Code.parent(*Scope);
  if (const Stmt *Culprit = Interference{Fault.Where.Member}.findAmong(
          between(*Fault.Value, *Scope, Code), Code))
    return Note{U.locate(Culprit->getBeginLoc()),
                "the member may change here, and a copy would not follow"};
  // `T&r` must not become `Tr`.
  const char *Ampersand = U.sources().getCharacterData(Written.getAmpLoc());
  bool HasSpace = isWhitespace(Ampersand[-1]) || isWhitespace(Ampersand[1]);
  return makeFix(FixLevel::Safe,
                 format("make '{0}' a copy", Reference.getName()),
                 {replace(U, Written.getAmpLoc(), HasSpace ? "" : " ")});
}

} // namespace attrlint

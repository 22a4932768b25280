//===- Pointees.cpp - What a callee does with the object it is given ------===//

#include "Repairs.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Conditions.h"
#include "attrlint/Analysis/Constants.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Locals.h"
#include "attrlint/Analysis/Syntax.h"
#include "attrlint/Core/Text.h"

using namespace clang;

namespace attrlint {

/// What memcpy, memmove or memset does with the one object at Pointer.
static Usage usageAsBytes(const Expr &Pointer, const Body &Code) {
  const Stmt *User = Code.user(Pointer);
  while (isa_and_nonnull<ImplicitCastExpr>(User))
    User = Code.user(*User);
  std::optional<Call> Called = User ? asCall(*User) : std::nullopt;
  if (!Called || !Called->Callee || Called->Arguments.size() != 3 ||
      !isOneOf(libraryName(*Called->Callee), {"memcpy", "memmove", "memset"}) ||
      !isa_and_nonnull<CompoundStmt>(Code.user(*User)) ||
      constantOf(*Called->Arguments[2], Code.context()) !=
          int64_t(sizeOf(Pointer.getType()->getPointeeType(), Code.context())))
    return Usage::Escapes;
  return isWithin(Code, Pointer, *Called->Arguments[0]) ? Usage::Written
                                                        : Usage::Read;
}

/// What becomes of the object at Pointer. It escapes if the pointer is kept,
/// moved or compared, or is used to reach anything but that one object.
static Usage usageThrough(const Expr &Pointer, const Body &Code) {
  if (const Expr *Pointee = dereferenceOf(Pointer, Code)) {
    const auto *Element = dyn_cast<ArraySubscriptExpr>(Pointee);
    return Element && constantOf(*Element->getIdx(), Code.context()) != 0
               ? Usage::Escapes
               : usageOf(*Pointee, Code);
  }
  const Stmt *User = Code.user(Pointer);

  const auto *Binary = dyn_cast_or_null<BinaryOperator>(User);

  bool TestsForNull =
      isa_and_nonnull<IfStmt>(User) || operandOf(User, UO_LNot) ||
      operandOf(User, CK_PointerToBoolean) ||
      (Binary && (Binary->isLogicalOp() ||
                  (Binary->isEqualityOp() &&
                   isNullPointer(*Binary->getRHS(), Code.context()))));
  return TestsForNull ? Usage::Read : usageAsBytes(Pointer, Code);
}

std::pair<Usage, SourceLocation> usageOfPointee(const ParmVarDecl &Parameter,
                                                const Body &Callee) {
  const Local *Info = Callee.get<Locals>().find(&Parameter);
  if (!Info || Info->Escapes || Info->Writes.size() != 1)
    return {Usage::Escapes, Parameter.getLocation()};
  Usage Result = Usage::Read;
  for (const DeclRefExpr *Read : Info->Reads) {
    const auto *Value = dyn_cast_or_null<ImplicitCastExpr>(Callee.user(*Read));
    Result =
        std::max(Result, Value ? usageThrough(*Value, Callee) : Usage::Escapes);
    if (Result == Usage::Escapes)
      return {Result, Read->getLocation()};
  }
  return {Result, {}};
}

bool startsByAssigning(const ParmVarDecl &Parameter, const Body &Callee) {
  unsigned Mentions = 0;
  for (const Stmt *Node : Callee.nodes()) {
    if (isa<ReturnStmt, GotoStmt>(Node))
      return false;
    Mentions += unsigned(asName(Node) == &Parameter);
    const auto *Assignment = asBinary(Node, BO_Assign);
    if (!Assignment || Callee.parent(*Node) != Callee.function()->getBody())
      continue;
    const auto *Target = dyn_cast<UnaryOperator>(Assignment->getLHS());
    if (Target &&
        namedBy(*Target->getSubExpr()->IgnoreImpCasts()) == &Parameter)
      return Mentions == 1;
  }
  return false;
}

} // namespace attrlint

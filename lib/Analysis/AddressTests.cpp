//===- AddressTests.cpp - Where a body looks at low address bits ----------===//

#include "AddressTests.h"
#include "attrlint/Analysis/Syntax.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace attrlint {

/// Whether Called is about the low bits of its first argument, whatever its
/// body: `(T *)round_up((size_t)p, 64)` has no other purpose.
static bool isRounding(const CallExpr &Called, const Body &Code) {

  const Expr *Operand = Called.getArg(0);
  return llvm::is_contained<unsigned>({Builtin::BI__builtin_is_aligned,
                                       Builtin::BI__builtin_align_up,
                                       Builtin::BI__builtin_align_down},
                                      Called.getBuiltinCallee()) ||
         (operandOf(Code.user(Called), CK_IntegralToPointer) &&
          Operand->getType()->isIntegerType() &&
          Operand->IgnoreParenCasts()->getType()->isPointerType());
}

SmallVector<AddressTests::Subject, 2>
AddressTests::subjectsOf(const Address &A) const {
  if (A.From != Address::Source)
    return {{nullptr, (A.Index * 4) + A.From}};
  const AddressValues::Origin &Start = Values.origins()[A.Index];
  SmallVector<Subject, 2> Subjects{{Start.Node, 0}};
  const Place &Where = Start.Where;
  if (Where.Member || Where.Object)
    Subjects.emplace_back(Where.Member ? static_cast<const Decl *>(Where.Member)
                                       : Where.Object,
                          0);
  if (Where.Pointer)
    if (const ValueDecl *Named = asName(Where.Pointer->IgnoreParenCasts()))
      Subjects.emplace_back(Named, 0);
  return Subjects;
}

void AddressTests::markTested(const Expr &Operand, unsigned Position) {
  const Expr *Core = Operand.IgnoreParenCasts();
  const auto *Unary = dyn_cast<UnaryOperator>(Core);
  if (const auto *Binary = dyn_cast<BinaryOperator>(Core);
      Binary && (Binary->isBitwiseOp() || Binary->getOpcode() == BO_Sub)) {
    markTested(*Binary->getLHS(), Position);
    return markTested(*Binary->getRHS(), Position);
  }
  if (Unary && (Unary->getOpcode() == UO_Minus || Unary->getOpcode() == UO_Not))
    return markTested(*Unary->getSubExpr(), Position);
  if (const auto *Name = dyn_cast<DeclRefExpr>(Core);
      Name && Name->getType()->isPointerType())
    TestedAt.try_emplace({Name->getDecl(), 0}, Position);
  for (const Address &A : Values.valueOf(Operand)) {
    if (A.From == Address::Unknown)
      continue;
    auto Subjects = subjectsOf(A);
    for (Subject Each : ArrayRef(Subjects).take_front(2))
      TestedAt.try_emplace(Each, Position);
    if (A.From == Address::Parameter &&
        !llvm::is_contained(Parameters, A.Index))
      Parameters.push_back(A.Index);
  }
}

AddressTests::AddressTests(const Body &Code, AddressValues &Values)
    : Values(Values) {
  for (auto [Position, Node] : llvm::enumerate(Code.nodes())) {
    if (const auto *Binary = dyn_cast<BinaryOperator>(Node)) {
      if (Binary->getOpcode() == BO_And)
        markTested(*Binary, Position);
      else if (llvm::is_contained({BO_Rem, BO_Div}, Binary->getOpcode()))
        markTested(*Binary->getLHS(), Position);
    } else if (const auto *Called = dyn_cast<CallExpr>(Node);
               Called && Called->getNumArgs() != 0 &&
               isRounding(*Called, Code)) {
      markTested(*Called->getArg(0), Position);
    }
  }
}

Addresses AddressTests::unguarded(const Addresses &Value,
                                  unsigned Position) const {
  Addresses Result;
  for (const Address &A : Value) {
    bool IsGuarded = llvm::any_of(subjectsOf(A), [&](Subject Each) {
      auto Test = TestedAt.find(Each);
      return Test != TestedAt.end() && Test->second < Position;
    });
    include(Result, IsGuarded ? Address() : A);
  }
  return Result;
}

} // namespace attrlint

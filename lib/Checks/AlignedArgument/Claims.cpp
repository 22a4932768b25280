//===- Claims.cpp - What is known of a value given as an alignment --------===//

#include "Parts.h"
#include "attrlint/Analysis/Conditions.h"
#include "attrlint/Analysis/Constants.h"
#include "attrlint/Analysis/Locals.h"
#include "attrlint/Analysis/Syntax.h"

using namespace clang;

namespace attrlint {

std::string complaintAbout(Claim Value, const Demand &Wanted) {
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

bool isGuarded(const Expr &Value, const Expr &Use, const Body &Code) {
  auto &Variables = Code.get<Locals>();
  // `if (posix_memalign(&p, n, size))` tests the result, and not `n`.
  auto IsGuard = [&](const DeclRefExpr *Read) {
    return !isWithin(Code, *Read, Use) && decidesBranch(Code, *Read);
  };
  for (const Expr *Each :
       {Value.IgnoreParenCasts(), &Variables.resolve(Value)}) {
    const Local *Info = Variables.find(asName(Each));
    if (Info && llvm::any_of(Info->Reads, IsGuard))
      return true;
  }
  return false;
}

/// The values that a `?:`, or a variable with several assignments, may have.
static SmallVector<const Expr *, 2> choicesOf(const Expr &E, const Body &Code) {
  SmallVector<const Expr *, 2> Choices;
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&E))
    Choices = {Choice->getLHS(), Choice->getRHS()};
  else if (const auto *Read = dyn_cast<DeclRefExpr>(&E))
    for (const Write *W : Code.get<Locals>().reaching(*Read))
      Choices.push_back(W->Value);
  // A step, as in a loop that rounds up, may repair any of them.
  if (llvm::is_contained(Choices, nullptr))
    return {};
  llvm::erase_if(Choices,
                 [&](const Expr *Each) { return neverRuns(Code, *Each); });
  return Choices;
}

static std::optional<Claim> claimOf(const Expr &Value, const Body &Code,
                                    unsigned Depth) {
  const Expr &Resolved = Code.get<Locals>().resolve(Value);
  if (std::optional<int64_t> Number = constantOf(Resolved, Code.context()))
    return Claim{*Number};
  if (Depth == 0)
    return std::nullopt;
  const auto *Product = dyn_cast<BinaryOperator>(&Resolved);
  SmallVector<const Expr *, 2> Parts;
  if (!Product)
    Parts = choicesOf(Resolved, Code);
  else if (Product->getOpcode() == BO_Mul)
    Parts = {Product->getLHS(), Product->getRHS()};
  else if (Product->getOpcode() == BO_Shl)
    Parts = {Product->getLHS()};
  // Zero and negative numbers stand for "none" among choices.
  for (const Expr *Part : Parts)
    if (std::optional<Claim> Known = claimOf(*Part, Code, Depth - 1);
        Known && Known->Number > 0 && !Known->isPowerOfTwo())
      return Claim{Known->Number, Known->IsFactor || Product != nullptr};
  return std::nullopt;
}

std::optional<Claim> claimOf(const Expr &Value, const Body &Code) {
  return claimOf(Value, Code, /*Depth=*/3);
}

} // namespace attrlint

//===- AddressValues.h - The addresses that expressions hold --------------===//

#ifndef ATTRLINT_LIB_ANALYSIS_ADDRESSVALUES_H
#define ATTRLINT_LIB_ANALYSIS_ADDRESSVALUES_H

#include "attrlint/Analysis/AddressFlow.h"
#include "attrlint/Analysis/Locals.h"
#include "attrlint/Analysis/Place.h"

namespace attrlint {

/// Whether a value of Type can hold an address without promising an alignment.
bool carriesAddress(clang::QualType Type, const clang::ASTContext &Context);

/// Evaluates one body, flow-sensitively, with its parameters and the results of
/// its calls left as symbols.
class AddressValues {
public:
  explicit AddressValues(const Body &Code);

  /// Of a pointer or an integer. Empty for a null pointer.
  Addresses valueOf(const clang::Expr &E);
  Addresses addressOf(const clang::Expr &Lvalue);
  /// What a call such as posix_memalign stores through its first argument.
  Addresses storedBy(const clang::Stmt &Node);

  /// The promise that the type of Variable makes, or 1 if the function only
  /// compares it or takes it back to bytes, as container_of does.
  uint64_t promiseOf(const clang::VarDecl &Variable);

  /// The index of the call, for Address::Result.
  unsigned indexOf(const Call &Called);
  ArrayRef<Call> calls() const { return Calls; }

  /// A source with the syntax that it comes from.
  struct Origin {
    AddressSource::Category Kind = AddressSource::PackedMember;
    const clang::Expr *Node = nullptr;
    Place Where;
    uint64_t Alignment = 1;
  };
  ArrayRef<Origin> origins() const { return Origins; }

private:
  Addresses valueOfCast(const clang::CastExpr &Cast);
  Addresses valueOfOperator(const clang::BinaryOperator &Operator);
  Addresses valueOfCall(const Call &Called);
  Addresses load(const clang::Expr &Lvalue);
  Addresses stepped(const clang::Expr &Step);
  Addresses written(const Write &W);
  Addresses moved(const clang::Expr &Base, const clang::Expr &Distance,
                  int Sign);
  Addresses startAt(const Origin &Start, Displacement Moved = {});
  Addresses untracked(const clang::Expr &E);
  Addresses allocated(const clang::Expr &Node, uint64_t Alignment);

  const Body &Code;
  const clang::ASTContext &Context;
  Locals &Variables;
  llvm::DenseMap<const Write *, Addresses> Written;
  /// The variables that ever hold more than an unknown address.
  llvm::SmallPtrSet<const clang::Decl *, 8> Tracked;
  std::vector<Origin> Origins;
  std::vector<Call> Calls;
  llvm::DenseMap<const clang::Expr *, unsigned> OriginIndices, CallIndices;
};

/// Whether any of Set can be judged.
inline bool isKnown(const Addresses &Set) {
  return llvm::any_of(
      Set, [](const Address &A) { return A.From != Address::Unknown; });
}

} // namespace attrlint

#endif // ATTRLINT_LIB_ANALYSIS_ADDRESSVALUES_H

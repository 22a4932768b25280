//===- Structs.h - The structs that a unit follows ------------------------===//

#ifndef ATTRLINT_LIB_CHECKS_FIELDORDER_STRUCTS_H
#define ATTRLINT_LIB_CHECKS_FIELDORDER_STRUCTS_H

#include "Facts.h"
#include "attrlint/Analysis/Body.h"

namespace attrlint {

class Inspection;

class Structs {
public:
  explicit Structs(Unit &U) : U(U) {}

  /// Whether Record has padding that another order might save. The first call
  /// records its layout and its declarations.
  bool isFollowed(const clang::RecordDecl *Record);
  /// Records what only the whole unit can tell of those structs.
  void finish();
  /// Where Record, or the template that it comes from, is defined.
  Location idOf(const clang::RecordDecl &Record);

  /// The followed structs that Type is, or holds by value.
  ArrayRef<const clang::RecordDecl *> heldIn(clang::QualType Type);

  /// Records a hazard for Record, if that is followed.
  void add(const clang::RecordDecl *Record, Hazard::Effect Kind,
           clang::SourceLocation Loc, const Twine &Why, unsigned First = 0,
           unsigned Second = 0);
  /// Records a hazard for each struct held in Type.
  void spread(clang::QualType Type, Hazard::Effect Kind,
              clang::SourceLocation Loc, const Twine &Why);

  /// Whether this unit has already ruled out a fix for Record.
  bool isSettled(const clang::RecordDecl &Record) const {
    return Settled.contains({&Record, Hazard::Blocks}) ||
           Settled.contains({&Record, Hazard::Silences});
  }

  /// Whether its definition alone rules out a fix, as it will in any unit.
  bool isImmovable(const clang::RecordDecl &Record) const {
    return Immovable.contains(Record.getDefinition());
  }

private:
  bool examine(const clang::RecordDecl &Record);

  Unit &U;
  llvm::DenseMap<const clang::RecordDecl *, bool> Followed;
  llvm::DenseMap<const clang::Type *, ArrayRef<const clang::RecordDecl *>> Held;
  llvm::BumpPtrAllocator Storage;
  SmallVector<const clang::RecordDecl *, 0> Unfinished;
  llvm::DenseSet<const clang::RecordDecl *> Immovable;
  /// One reason of a kind is enough for a struct.
  llvm::DenseSet<std::pair<const clang::RecordDecl *, unsigned>> Settled;
};

// The parts of the check that look at a unit.
void recordDeclarations(const clang::RecordDecl &Record, Unit &U);
void recordMemberOrder(const clang::CXXRecordDecl &Class, Unit &U);
void findContracts(Inspection &I);
void findInitializers(Inspection &I);
void findConversions(Inspection &I);
void findPositionUses(Inspection &I);
void findUnseenText(Inspection &I);

/// Records the pairs of fields whose values must keep their order. Values has
/// the field's index with each.
void recordEvaluationOrder(
    const clang::RecordDecl &Record,
    ArrayRef<std::pair<unsigned, const clang::Expr *>> Values, Unit &U);

} // namespace attrlint

#endif // ATTRLINT_LIB_CHECKS_FIELDORDER_STRUCTS_H

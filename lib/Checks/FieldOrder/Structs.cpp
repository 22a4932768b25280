//===- Structs.cpp - The structs that a unit follows ----------------------===//

#include "Structs.h"
#include "Intent.h"
#include "attrlint/Analysis/Syntax.h"
#include "clang/Basic/DiagnosticSema.h"

using namespace clang;

namespace attrlint {

Location Structs::idOf(const RecordDecl &Record) {
  return U.locate(writtenRecord(*Record.getDefinition()));
}

bool Structs::examine(const RecordDecl &Record) {
  const RecordDecl &Written = writtenRecord(Record);
  SourceLocation Loc = Written.getLocation();
  if (Record.isLambda() || Record.isAnonymousStructOrUnion() ||
      Record.isUnion() || !U.isUserCode(Loc))
    return false;
  std::optional<RecordShape> Shape = shapeOf(Record);
  // An instantiation that cannot shrink must still follow the others' order.
  bool IsInstance = &Written != &Record;
  if (!Shape || Shape->Fields.size() < 2 ||
      (!IsInstance &&
       Shape->bytesIn(Shape->declaredOrder()) == Shape->leastBytes()) ||
      isLaidOutOnPurpose(Record) ||
      U.errors().damages(Record.getSourceRange())) {
    if (!Record.field_empty() && !Record.isDependentType())
      U.record(TightLayout{idOf(Record)});
    return false;
  }

  Candidate Result{
      idOf(Record),      U.nameOf(Record),    {},
      std::move(*Shape), U.isInMainFile(Loc), U.settings().LeastSaving};
  for (const FieldDecl *Field : Record.fields())
    Result.FieldNames.push_back(
        Field->isAnonymousStructOrUnion()
            ? format("({0})", U.nameOf(*Field->getType()->getAsRecordDecl()))
            : Field->getNameAsString());
  U.record(std::move(Result));
  return true;
}

static bool mayHideUse(const CompileError &Problem, const RecordDecl &Record,
                       const Unit &U) {
  // An `asm` that Clang drops can have no operand of a later type.
  return !Problem.About && (Problem.ID != diag::err_asm_unknown_register_name ||
                            U.sources().isBeforeInTranslationUnit(
                                Record.getLocation(), Problem.Loc));
}

bool Structs::isFollowed(const RecordDecl *Record) {
  Record = Record ? Record->getDefinition() : nullptr;
  if (!Record)
    return false;
  if (auto Known = Followed.find(Record); Known != Followed.end())
    return Known->second;
  bool HasPadding = examine(*Record);
  Followed[Record] = HasPadding;
  if (!HasPadding)
    return false;
  Unfinished.push_back(Record);
  recordDeclarations(*Record, U);
  if (Settled.contains({Record, Hazard::Blocks}))
    Immovable.insert(Record);
  return true;
}

void Structs::finish() {
  while (!Unfinished.empty()) {
    const RecordDecl *Record = Unfinished.pop_back_val();
    for (const CompileError &Problem : U.errors().all())
      if (mayHideUse(Problem, *Record, U))
        add(Record, Hazard::Blocks, Problem.Loc,
            "this error may hide code that depends on the order");
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
      recordMemberOrder(*Class, U);
  }
}

ArrayRef<const RecordDecl *> Structs::heldIn(QualType Type) {
  if (Type.isNull() || Type->isBuiltinType() || Type->isPointerType())
    return {};
  const clang::Type *Key = Type.getCanonicalType().getTypePtr();
  if (auto Known = Held.find(Key); Known != Held.end())
    return Known->second;
  const RecordDecl *Record = Type.getAtomicUnqualifiedType()
                                 ->getBaseElementTypeUnsafe()
                                 ->getAsRecordDecl();
  Record = Record ? Record->getDefinition() : nullptr;
  if (!Record || Record->isInvalidDecl())
    return {};
  llvm::SmallSetVector<const RecordDecl *, 8> All;
  if (isFollowed(Record))
    All.insert(Record);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      All.insert_range(heldIn(Base.getType()));
  for (const FieldDecl *Field : Record->fields())
    All.insert_range(heldIn(Field->getType()));
  return Held[Key] = All.getArrayRef().copy(Storage);
}

void Structs::add(const RecordDecl *Record, Hazard::Effect Kind,
                  SourceLocation Loc, const Twine &Why, unsigned First,
                  unsigned Second) {
  if (!isFollowed(Record) || (Kind == Hazard::Blocks && isImmovable(*Record)))
    return;
  // In another unit, this may be the first reason.
  U.noteRelevant(Loc);
  if (Kind == Hazard::Orders || Kind == Hazard::FixesPrefix ||
      Settled.insert({Record->getDefinition(), Kind}).second)
    U.record(
        Hazard{idOf(*Record), Kind, {U.locate(Loc), Why.str()}, First, Second});
}

void Structs::spread(QualType Type, Hazard::Effect Kind, SourceLocation Loc,
                     const Twine &Why) {
  for (const RecordDecl *Record : heldIn(Type))
    add(Record, Kind, Loc, Why);
}

} // namespace attrlint

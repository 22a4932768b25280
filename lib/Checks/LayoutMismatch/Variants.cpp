//===- Variants.cpp - The layouts that a unit depends on ------------------===//

#include "Variants.h"
#include "Inspection.h"
#include "attrlint/Analysis/Layouts.h"
#include "attrlint/Analysis/Syntax.h"
#include "llvm/ADT/StableHashing.h"

using namespace clang;

namespace attrlint {

namespace {

struct UsedRecords {
  explicit UsedRecords(Unit &) {}

  void add(QualType Type) { add(recordHeldIn(Type)); }
  void add(const RecordDecl *Record) {
    if (Record)
      All.insert(Record);
  }

  llvm::SetVector<const RecordDecl *> All;
  bool HasMain = false;
};

} // namespace

static void findUses(const Body &Code) {
  auto &Used = Code.unit().get<UsedRecords>();
  if (const FunctionDecl *Function = Code.function()) {
    Used.HasMain |= Function->isMain();
    for (const ParmVarDecl *Parameter : Function->parameters())
      Used.add(Parameter->getType());
    if (const auto *Structor = dyn_cast<CXXMethodDecl>(Function);
        isa_and_nonnull<CXXConstructorDecl, CXXDestructorDecl>(Structor))
      Used.add(Structor->getParent());
  }
  for (const Stmt *Node : Code.nodes()) {
    if (const auto *Value = dyn_cast<Expr>(Node))
      Used.add(Value->getType());
    if (const auto *Member = dyn_cast<MemberExpr>(Node)) {
      if (Member->isArrow() && isa<FieldDecl>(Member->getMemberDecl()))
        Used.add(Member->getBase()->getType()->getPointeeType());
    } else if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(Node)) {
      Used.add(Size->getTypeOfArgument());
    } else if (const auto *Offset = dyn_cast<OffsetOfExpr>(Node)) {
      Used.add(Offset->getTypeSourceInfo()->getType());
    } else if (const auto *Step = dyn_cast<BinaryOperator>(Node)) {
      if (Step->isAdditiveOp() || Step->isCompoundAssignmentOp())
        Used.add(Step->getLHS()->getType()->getPointeeType());
    } else {
      for (const VarDecl *Variable : variablesIn(Node))
        Used.add(Variable->getType());
    }
  }
}

/// A matcher would also visit every parameter and local variable.
static void findGlobals(Unit &U) {
  for (const Decl *Each : U.fileScope().Definitions)
    if (const auto *Variable = dyn_cast<VarDecl>(Each);
        Variable && U.isUserCode(Variable->getLocation()))
      U.get<UsedRecords>().add(Variable->getType());
}

/// Names a definition in every unit that shares it. Empty if none can.
static VariantKey definitionOf(const RecordDecl &Record, uint64_t Target,
                               Unit &U) {
  const RecordDecl &Written = writtenRecord(Record);
  // An undefined PACKED can pass for the tag, so only the brace is dependable.
  SourceLocation Brace = Written.getBraceRange().getBegin();
  if (!U.isUserCode(Brace) || !Record.hasNameForLinkage() ||
      Record.field_empty() || Record.getParentFunctionOrMethod() ||
      (isa<CXXRecordDecl>(Record) && !Record.isExternallyVisible()) ||
      U.errors().damages(Record.getSourceRange()))
    return {};
  const NamedDecl *Named = Record.getTypedefNameForAnonDecl();
  bool IsOneOfMany = &Written != &Record || Brace.isMacroID() ||
                     (Named ? Named : &Record)->getLocation().isMacroID();
  return {llvm::stable_hash_combine(
              Target, U.sources().getDecomposedExpansionLoc(Brace).second,
              IsOneOfMany ? digestOf(U.nameOf(Record)) : 0),
          U.fileOf(Brace)};
}

static void forEachPart(const RecordDecl &Record,
                        llvm::function_ref<void(const RecordDecl &)> Visit) {
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (const RecordDecl *Part = recordHeldIn(Base.getType()))
        Visit(*Part);
  for (const FieldDecl *Field : Record.fields())
    if (const RecordDecl *Part = recordHeldIn(Field->getType())) {
      Visit(*Part);
      if (!Part->hasNameForLinkage())
        forEachPart(*Part, Visit);
    }
}

/// The members by the names that code uses for them, such as `u.id`.
static void flatten(std::vector<MemberLayout> Members, StringRef Prefix,
                    std::vector<MemberLayout> &Flat) {
  for (MemberLayout &Member : Members) {
    if (!Member.Members.empty())
      flatten(std::move(Member.Members),
              (Prefix + Member.Name + (Member.Name.empty() ? "" : ".")).str(),
              Flat);
    else if (!Member.Name.empty())
      Flat.push_back({.Name = (Prefix + Member.Name).str(),
                      .Offset = Member.Offset,
                      .Size = Member.Size});
  }
}

static void recordVariants(Unit &U) {
  auto &Used = U.get<UsedRecords>();
  FileRef Main =
      U.fileOf(U.sources().getLocForStartOfFile(U.sources().getMainFileID()));
  if (!Main)
    return;
  findGlobals(U);
  VariantsOfUnit Seen{Main, Used.HasMain};
  uint64_t Target = digestOf(targetOf(U));
  for (size_t Next = 0; Next != Used.All.size(); ++Next) {
    const RecordDecl &Record = *Used.All[Next];
    Variant Result{definitionOf(Record, Target, U)};
    forEachPart(Record, [&](const RecordDecl &Part) {
      Used.add(&Part);
      Result.Parts.push_back(definitionOf(Part, Target, U));
    });
    if (!Result.Definition.second)
      continue;
    Arrangement Layout = arrangementOf(Record, U);
    Result.Layout.Size = Layout.Size;
    flatten(std::move(Layout.Members), "", Result.Layout.Members);
    uint64_t Hash =
        llvm::stable_hash_combine(Result.Definition.first, Layout.Size);
    for (const MemberLayout &Member : Result.Layout.Members)
      Hash = llvm::stable_hash_combine(Hash, digestOf(Member.Name),
                                       Member.Offset, Member.Size);
    Result.Identity = {Hash, Result.Definition.second};
    Result.At = U.locate(Record.getLocation());
    Result.Name = U.nameOf(Record);
    if (const PackPragma *Pragma =
            Record.hasAttr<MaxFieldAlignmentAttr>()
                ? U.attributes().packPragmaAt(Record.getLocation())
                : nullptr)
      Result.Pragma = U.locate(Pragma->Loc);
    Seen.Identities.push_back(Result.Identity);
    U.record(std::move(Result));
  }
  llvm::sort(Seen.Identities);
  U.record(std::move(Seen));
}

void gatherVariants(Inspection &I) {
  I.onEmittedBody(findUses);
  I.onEnd(recordVariants);
}

} // namespace attrlint

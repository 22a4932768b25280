//===- Contracts.cpp - Structs that describe foreign memory ---------------===//
//
// Hardware, the kernel, assembly or a public interface fixes their layout.
//
//===----------------------------------------------------------------------===//

#include "Inspection.h"
#include "Structs.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Syntax.h"
#include "attrlint/Core/Paths.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace attrlint {

namespace {

/// The followed structs that some variable holds or points at, and those whose
/// offsets are taken.
struct Uses {
  explicit Uses(Unit &) {}
  llvm::DenseSet<const RecordDecl *> InVariables;
  llvm::MapVector<const RecordDecl *, SourceLocation> InOffsets;
};

} // namespace

/// Linux marks the headers of its interface, which many projects copy.
static bool isKernelInterface(const RecordDecl &Record, const Unit &U) {
  const SourceManager &SM = U.sources();
  return SM
      .getBufferData(SM.getFileID(SM.getExpansionLoc(Record.getLocation())))
      .split('\n')
      .first.contains("WITH Linux-syscall-note");
}

static void examineRecord(Unit &U, const RecordDecl &Record) {
  auto &All = U.get<Structs>();
  QualType Type = U.context().getCanonicalTagType(&Record);
  if (All.heldIn(Type).empty())
    return;
  if (FileRef File = U.settings().PublicAbiPaths.empty()
                         ? FileRef()
                         : U.fileOf(Record.getLocation());
      isKernelInterface(Record, U) ||
      (File && llvm::any_of(U.settings().PublicAbiPaths, [&](StringRef Path) {
         return isWithin(File->Path, Path);
       })))
    All.spread(Type, Hazard::Silences, Record.getLocation(),
               "its ABI is public");

  bool HasRawView = llvm::any_of(Record.fields(), [](const FieldDecl *Field) {
    return Field->getType()->isArrayType() &&
           Field->getType()->getBaseElementTypeUnsafe()->isIntegerType();
  });
  for (const FieldDecl *Field : Record.fields()) {
    if (packingOf(*Field) == 1 || Field->getType().isVolatileQualified())
      All.spread(Field->getType(), Hazard::Silences, Field->getLocation(),
                 "it is a packed or volatile member");
    else if (Record.isUnion() && Record.getNumFields() > 1)
      All.spread(
          Field->getType(), HasRawView ? Hazard::Silences : Hazard::Blocks,
          Field->getLocation(), "it shares this union with another view");
  }
}

static void examineVariable(Unit &U, const VarDecl &Variable) {
  auto &All = U.get<Structs>();
  QualType Type = withoutPointer(Variable.getType());
  if (All.heldIn(Type).empty())
    return;
  U.get<Uses>().InVariables.insert_range(All.heldIn(Type));
  SourceLocation Loc = Variable.getLocation();
  bool IsObject = Type == Variable.getType();
  if (U.context().getBaseElementType(Type).isVolatileQualified() ||
      (IsObject && Variable.hasAttr<SectionAttr>()))
    All.spread(Type, Hazard::Silences, Loc,
               "this object is volatile or in a section");
  else if (IsObject && !Variable.hasLocalStorage() &&
           Variable.isExternallyVisible() && U.isInMainFile(Loc))
    All.spread(Type, Hazard::Exposes, Loc, "other files can name this object");
}

static void examineAsm(Unit &U, const AsmStmt &Asm) {
  for (const Stmt *Operand : Asm.children())
    U.get<Structs>().spread(
        withoutPointer(cast<Expr>(Operand)->IgnoreParenCasts()->getType()),
        Hazard::Silences, Operand->getBeginLoc(),
        "it is an operand of assembly");
}

static void examineOffset(Unit &U, const OffsetOfExpr &Offset) {
  const RecordDecl *Record =
      Offset.getTypeSourceInfo()->getType()->getAsRecordDecl();
  if (Record && U.isInMainFile(Record->getLocation()))
    U.get<Uses>().InOffsets.try_emplace(Record, Offset.getBeginLoc());
}

/// A struct that serves only to work out offsets describes foreign memory.
static void findMirrors(Unit &U) {
  for (auto [Record, Loc] : U.get<Uses>().InOffsets)
    if (!U.get<Uses>().InVariables.contains(Record) &&
        llvm::none_of(Record->fields(), std::mem_fn(&Decl::isReferenced)))
      U.get<Structs>().add(Record, Hazard::Blocks, Loc,
                           "only its offsets are used, so it may describe "
                           "memory that is laid out elsewhere");
}

namespace {

/// Not the struct by which a macro asserts something.
AST_MATCHER(RecordDecl, holdsData) {
  return Node.getIdentifier() ||
         !llvm::all_of(Node.fields(), [](const FieldDecl *Field) {
           return Field->isUnnamedBitField();
         });
}

} // namespace

void findContracts(Inspection &I) {
  I.onMatch<RecordDecl>(recordDecl(isDefinition(), holdsData()), examineRecord);
  I.onCommonMatch<VarDecl>(varDecl(), examineVariable);
  I.onCommonMatch<AsmStmt>(asmStmt(), examineAsm);
  I.onCommonMatch<OffsetOfExpr>(
      ast_matchers::internal::VariadicDynCastAllOfMatcher<Stmt,
                                                          OffsetOfExpr>()(),
      examineOffset);
  I.onEnd(findMirrors);
}

} // namespace attrlint

//===- PackLeaks.cpp - #pragma pack that reaches too far ------------------===//
//
// Each reading of a file is judged by its own pragmas, so that one fault is not
// blamed on the files around it too. A header that defines no record, such as
// pshpack1.h, exists to switch the packing: its pragmas count as its
// includer's.
//
//===----------------------------------------------------------------------===//

#include "PackLeaks.h"
#include "Checks.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Unit.h"
#include "attrlint/Core/Text.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace attrlint {

using checks::LayoutMismatch;

/// Whether packing to Bytes moves a field of Record or, if Strictly, so much as
/// lowers the alignment of one.
static bool isChangedBy(uint64_t Bytes, const RecordDecl &Record,
                        bool Strictly) {
  if (!hasLayout(Record) || Record.hasAttr<PackedAttr>())
    return false;
  const ASTContext &Context = Record.getASTContext();
  uint64_t Size = sizeOf(Context.getCanonicalTagType(&Record), Context);
  return llvm::any_of(Record.fields(), [&](const FieldDecl *Field) {
    uint64_t Needed = alignmentOf(Field->getType(), Context);
    return Needed > Bytes &&
           (Strictly || Size % Needed != 0 ||
            (!Field->isBitField() && offsetOf(*Field) % Needed != 0));
  });
}

namespace {

class PackAudit {
public:
  explicit PackAudit(Unit &U)
      : U(U), SM(U.sources()), Pragmas(U.attributes().packPragmas()) {
    findRecords(*U.context().getTranslationUnitDecl());
    for (auto [Index, Pragma] : llvm::enumerate(Pragmas)) {
      SourceLocation Site = SM.getExpansionLoc(Pragma.Loc);
      while (isSwitch(fileOf(Site)))
        Site = SM.getIncludeLoc(fileOf(Site));
      Sites.push_back(Site);
      ByOwner[fileOf(Site)].push_back(Index);
    }
  }

  void run() {
    for (const auto &[Owner, Own] : ByOwner)
      if (U.isUserCode(Sites[Own.front()]))
        checkBalance(Owner, Own);
    checkInclusions();
  }

private:
  FileID fileOf(SourceLocation Loc) const {
    return SM.getFileID(SM.getExpansionLoc(Loc));
  }

  std::string nameOf(FileID File) const {
    return llvm::sys::path::filename(
               SM.getBufferName(SM.getLocForStartOfFile(File)))
        .str();
  }

  void findRecords(const DeclContext &Scope) {
    for (const Decl *Each : Scope.decls()) {
      if (const auto *Template = dyn_cast<ClassTemplateDecl>(Each))
        Each = Template->getTemplatedDecl();
      if (isa<NamespaceDecl, LinkageSpecDecl>(Each))
        findRecords(*cast<DeclContext>(Each));
      const auto *Record = dyn_cast<RecordDecl>(Each);
      if (!Record || !Record->isCompleteDefinition() || Record->isImplicit())
        continue;
      FilesWithRecords.insert(fileOf(Record->getLocation()));
      if (Record->hasAttr<MaxFieldAlignmentAttr>())
        Packed.emplace_back(Record,
                            U.attributes().packPragmaAt(Record->getLocation()));
    }
  }

  bool isSwitch(FileID File) const {
    return SM.getIncludeLoc(File).isValid() && !FilesWithRecords.contains(File);
  }

  /// Where File has the text at Loc, or the #include that leads to it. Invalid
  /// if it has neither.
  SourceLocation inclusionOf(SourceLocation Loc, FileID File) const {
    Loc = SM.getExpansionLoc(Loc);
    while (Loc.isValid() && fileOf(Loc) != File)
      Loc = SM.getIncludeLoc(fileOf(Loc));
    return Loc;
  }

  std::string describe(std::optional<size_t> InForce) const {
    return InForce ? format("packing {0}", Pragmas[*InForce].Bytes)
                   : "the default packing";
  }

  unsigned bytesOf(std::optional<size_t> InForce) const {
    return InForce ? Pragmas[*InForce].Bytes
                   : U.context().getLangOpts().PackStruct;
  }

  Finding findingAt(size_t Index, std::string Message) {
    Finding Found =
        LayoutMismatch.defect(U.locate(Sites[Index]), std::move(Message));
    if (fileOf(Pragmas[Index].Loc) != fileOf(Sites[Index]))
      Found.note(U.locate(Pragmas[Index].Loc), "the pragma is here");
    return Found;
  }

  /// The line of a branch in Range that was skipped and has a pragma with Verb.
  SourceLocation findSkipped(StringRef Verb, SourceRange Range) const {
    for (SourceRange Branch : U.directives().skippedIn(Range)) {
      StringRef Text = U.directives().textOf(Branch);
      for (StringRef Line : llvm::split(Text, '\n'))
        if (mentions(Line, "pack") && mentions(Line, Verb))
          return Branch.getBegin().getLocWithOffset(Line.ltrim().data() -
                                                    Text.data());
    }
    return {};
  }

  /// The first record outside Owner that the pragma at Index changes.
  const RecordDecl *victimOf(std::optional<size_t> Index, FileID Owner) const {
    for (auto [Record, Pragma] : Packed)
      if (Index && Pragma == &Pragmas[*Index] &&
          inclusionOf(Record->getLocation(), Owner).isInvalid() &&
          isChangedBy(Pragma->Bytes, *Record, /*Strictly=*/true))
        return Record;
    return nullptr;
  }

  void reportLeak(Finding Found, const PackState &State, FileID Owner) {
    if (const RecordDecl *Victim = victimOf(State.InForce, Owner))
      Found.note(U.locate(Victim->getLocation()),
                 format("'{0}' gets {1} from it", U.nameOf(*Victim),
                        describe(State.InForce)));
    U.report(std::move(Found));
  }

  void reportPop(size_t Index, const PackState &State, FileID Owner) {
    StringRef Label = Pragmas[Index].Label;
    Finding Found = findingAt(
        Index,
        format("#pragma pack(pop{0}{1}) has no matching push in this file",
               Label.empty() ? "" : ", ", Label));
    if (State.InForce && fileOf(Sites[*State.InForce]) == Owner)
      Found.note(U.locate(Sites[*State.InForce]),
                 format("{0} stays in force", describe(State.InForce)));
    Found.note(U.locate(findSkipped(
                   "push", {SM.getLocForStartOfFile(Owner), Sites[Index]})),
               "this push is in a branch that is not compiled");
    reportLeak(std::move(Found), State, Owner);
  }

  /// Whether the push is an error even if nothing follows the file.
  bool explainOpenPush(size_t Push, ArrayRef<size_t> Own, FileID Owner,
                       Finding &Found) {
    SourceLocation Skipped =
        findSkipped("pop", {Sites[Push], SM.getLocForEndOfFile(Owner)});
    Found.note(U.locate(Skipped),
               "this pop is in a branch that is not compiled");
    const size_t *Reset = llvm::find_if(Own, [&](size_t Index) {
      const PackPragma &Pragma = Pragmas[Index];
      return Index > Push && !Pragma.Pushes && !Pragma.Pops &&
             !Pragma.IsInert && !Pragma.InForce;
    });
    if (Reset != Own.end())
      Found.note(U.locate(Sites[*Reset]),
                 "this sets the default packing, but does not pop; write "
                 "#pragma pack(pop)");
    return Skipped.isValid() || Reset != Own.end();
  }

  /// What an includer has put in force around Owner. What leaked from an
  /// earlier header is that header's fault.
  std::optional<size_t> givenTo(FileID Owner, size_t First) const {
    std::optional<size_t> Before =
        First == 0 ? std::nullopt : Pragmas[First - 1].InForce;
    SourceLocation Start = SM.getLocForStartOfFile(Owner);
    return Before && inclusionOf(Start, fileOf(Sites[*Before])).isValid()
               ? Before
               : std::nullopt;
  }

  /// Whether the pop at Index ends a push that a header left open.
  bool closesLeak(size_t Index, FileID Owner) const {
    PackState All;
    for (size_t Earlier = 0; Earlier < Index; ++Earlier)
      All.apply(Pragmas[Earlier], Earlier);
    return !All.Pushes.empty() &&
           inclusionOf(SM.getLocForStartOfFile(Owner),
                       fileOf(Sites[All.Pushes.back().Index]))
               .isInvalid();
  }

  void checkBalance(FileID Owner, ArrayRef<size_t> Own) {
    std::optional<size_t> Given = givenTo(Owner, Own.front());
    PackState State{Given};
    // An ignored push is attr-aligned-argument's to report.
    bool HasIgnoredPush = false;
    for (size_t Index : Own) {
      HasIgnoredPush |= Pragmas[Index].IsInert && Pragmas[Index].Pushes;
      if (!State.apply(Pragmas[Index], Index) && !HasIgnoredPush &&
          !closesLeak(Index, Owner))
        return reportPop(Index, State, Owner);
    }

    auto CanLeak = [&](size_t Index) {
      return Owner != SM.getMainFileID() || fileOf(Pragmas[Index].Loc) != Owner;
    };
    if (!State.Pushes.empty()) {
      size_t Push = State.Pushes.front().Index;
      Finding Found = findingAt(
          Push, bytesOf(State.InForce) == bytesOf(Given)
                    ? "#pragma pack(push) is never popped"
                    : format("#pragma pack(push) is never popped, so {0} "
                             "leaks out of '{1}'",
                             describe(State.InForce),
                             nameOf(fileOf(Pragmas[Push].Loc))));
      if (explainOpenPush(Push, Own, Owner, Found) || CanLeak(Push))
        reportLeak(std::move(Found), State, Owner);
      return;
    }

    size_t Last = State.InForce.value_or(Own.back());
    // A value that no ordinary type exceeds is a common way to say "default".
    bool IsWide =
        !Given && bytesOf(State.InForce) >=
                      alignmentOf(U.context().LongLongTy, U.context());
    if (bytesOf(State.InForce) == bytesOf(Given) || !CanLeak(Last) ||
        (IsWide && !victimOf(State.InForce, Owner)))
      return;
    reportLeak(findingAt(Last, format("{0} leaks out of '{1}', in place of {2}",
                                      describe(State.InForce),
                                      nameOf(fileOf(Pragmas[Last].Loc)),
                                      describe(Given))),
               State, Owner);
  }

  void checkInclusions() {
    llvm::SmallPtrSet<const PackPragma *, 4> Reported;
    for (auto [Record, Pragma] : Packed) {
      if (!Pragma)
        continue;
      SourceLocation Site = Sites[Pragma - Pragmas.data()];
      SourceLocation Loc = Record->getLocation();
      SourceLocation Include = inclusionOf(Loc, fileOf(Site));
      if (Include.isInvalid() || fileOf(Loc) == fileOf(Site) ||
          !U.isUserCode(Include) || !U.locate(Include) ||
          !isChangedBy(Pragma->Bytes, *Record, U.isUserCode(Loc)) ||
          !Reported.insert(Pragma).second)
        continue;
      U.report(LayoutMismatch
                   .defect(U.locate(Include),
                           format("packing {0} leaks into this #include, and "
                                  "changes the layout of '{1}'",
                                  Pragma->Bytes, U.nameOf(*Record)))
                   .note(U.locate(Site), "the packing is set here")
                   .note(U.locate(Loc),
                         format("'{0}' is defined here", U.nameOf(*Record))));
    }
  }

  Unit &U;
  const SourceManager &SM;
  ArrayRef<PackPragma> Pragmas;
  /// For each pragma, where its owner has it or includes it.
  std::vector<SourceLocation> Sites;
  llvm::MapVector<FileID, SmallVector<size_t, 2>> ByOwner;
  llvm::DenseSet<FileID> FilesWithRecords;
  /// The records that are defined under a pragma.
  std::vector<std::pair<const RecordDecl *, const PackPragma *>> Packed;
};

} // namespace

void checkPackPragmas(Unit &U) {
  if (!U.attributes().packPragmas().empty())
    PackAudit(U).run();
}

} // namespace attrlint

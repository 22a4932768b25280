//===- LayoutMismatch.cpp - attr-layout-mismatch --------------------------===//
//
// A unit records only the records whose layout its code depends on. The others
// can do no harm, and are most of those that it reads.
//
//===----------------------------------------------------------------------===//

#include "Inspection.h"
#include "PackLeaks.h"
#include "attrlint/Analysis/FileScope.h"
#include "attrlint/Analysis/Layouts.h"
#include "attrlint/Analysis/Place.h"
#include "attrlint/Analysis/Program.h"
#include "attrlint/Analysis/Syntax.h"
#include "attrlint/Core/Text.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace attrlint {

using checks::LayoutMismatch;

namespace {

/// A hash and the file of a definition. The path stays out of the hash, so that
/// a cached fact serves a checkout elsewhere.
using Key = std::pair<uint64_t, FileRef>;

/// One layout of a definition. Numbers come first, since they compare quickly.
struct Variant {
  /// Of the definition and the target, and of those and the layout.
  Key Definition, Identity;
  /// The definitions that it holds by value.
  std::vector<Key> Parts;
  Location At;
  std::string Name;
  Arrangement Layout;
  /// The pack pragma in force, if there is one.
  Location Pragma;

  auto operator<=>(const Variant &) const = default;
};

/// Apart from Variant, so that units share that.
struct VariantsOfUnit {
  FileRef Source;
  bool HasMain = false;
  /// Sorted.
  std::vector<Key> Identities;

  auto operator<=>(const VariantsOfUnit &) const = default;
};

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
  for (const Decl *Each : U.get<FileScope>().Definitions)
    if (const auto *Variable = dyn_cast<VarDecl>(Each);
        Variable && U.isUserCode(Variable->getLocation()))
      U.get<UsedRecords>().add(Variable->getType());
}

/// Names a definition in every unit that shares it. Empty if none can.
static Key definitionOf(const RecordDecl &Record, uint64_t Target, Unit &U) {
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

static const MemberLayout *findMember(const Variant &In, StringRef Name) {
  auto Found = llvm::find_if(
      In.Layout.Members, [&](const auto &Each) { return Each.Name == Name; });
  return Found == In.Layout.Members.end() ? nullptr : &*Found;
}

static std::string describePlace(const MemberLayout *Member) {
  if (!Member)
    return "absent";
  std::string Place = format("{0} at {1}", describeBits(Member->Size),
                             Member->Offset / CHAR_BIT);
  if (uint64_t Bit = Member->Offset % CHAR_BIT)
    Place += format(":{0}", Bit);
  return Place;
}

/// A member that only one has does no harm while it moves nothing.
static bool clash(const Variant &A, const Variant &B) {
  return A.Layout.Size != B.Layout.Size ||
         llvm::any_of(A.Layout.Members, [&](const MemberLayout &Member) {
           const MemberLayout *Other = findMember(B, Member.Name);
           return Other && describePlace(Other) != describePlace(&Member);
         });
}

namespace {

struct Side {
  const Variant *Layout;
  /// By path.
  SmallVector<const VariantsOfUnit *, 2> Units;

  bool hasMain() const {
    return llvm::any_of(Units, [](const auto *Each) { return Each->HasMain; });
  }
  bool sharesSourceWith(const Side &Other) const {
    return llvm::any_of(Units, [&](const VariantsOfUnit *Mine) {
      return llvm::any_of(Other.Units, [&](const VariantsOfUnit *Theirs) {
        return Mine->Source == Theirs->Source;
      });
    });
  }
};

struct Mismatch {
  Side Left, Right;
};

} // namespace

static std::optional<Mismatch> findMismatch(ArrayRef<const Variant *> Variants,
                                            const Program &Linked) {
  SmallVector<Side, 2> Sides;
  for (const Variant *Each : Variants) {
    Side &Added = Sides.emplace_back(Side{Each});
    for (const VariantsOfUnit &Seen : Linked.all<VariantsOfUnit>())
      if (llvm::binary_search(Seen.Identities, Each->Identity))
        Added.Units.push_back(&Seen);
  }
  llvm::sort(Sides, [](const Side &A, const Side &B) {
    return std::tie(A.Units.front()->Source, A.Layout->Identity) <
           std::tie(B.Units.front()->Source, B.Layout->Identity);
  });
  std::optional<Mismatch> First;
  for (auto [Index, Left] : llvm::enumerate(Sides))
    for (const Side &Right : llvm::drop_begin(Sides, Index + 1)) {
      if (!clash(*Left.Layout, *Right.Layout))
        continue;
      // One source in both is built in two configurations, or reads the header
      // twice. A main() in both makes two programs.
      if (Left.sharesSourceWith(Right))
        return std::nullopt;
      if (!First && !(Left.hasMain() && Right.hasMain()))
        First = {Left, Right};
    }
  return First;
}

/// The end of Path that tells it from Other.
static StringRef shortPath(StringRef Path, StringRef Other) {
  if (StringRef Name = llvm::sys::path::filename(Path);
      Name != llvm::sys::path::filename(Other))
    return Name;
  size_t Common = llvm::mismatch(Path, Other).first - Path.begin();
  return Path.substr(Path.rfind('/', Common) + 1);
}

static Finding describe(const Mismatch &Fault) {
  const Variant &Left = *Fault.Left.Layout, &Right = *Fault.Right.Layout;
  auto Heading = [](const Side &Own, const Side &Other) {
    std::string Name = shortPath(Own.Units.front()->Source->Path,
                                 Other.Units.front()->Source->Path)
                           .str();
    return Own.Units.size() == 1
               ? Name
               : format("{0} and {1}", Name,
                        counted(Own.Units.size() - 1, "other file"));
  };
  std::vector<std::array<std::string, 3>> Rows{
      {"member", Heading(Fault.Left, Fault.Right),
       Heading(Fault.Right, Fault.Left)}};
  llvm::SetVector<StringRef> Names;
  for (const MemberLayout &Member : llvm::concat<const MemberLayout>(
           Left.Layout.Members, Right.Layout.Members))
    Names.insert(Member.Name);
  for (StringRef Name : Names)
    if (std::array Row{Name.str(), describePlace(findMember(Left, Name)),
                       describePlace(findMember(Right, Name))};
        Row[1] != Row[2])
      Rows.push_back(std::move(Row));
  if (constexpr size_t MostRows = 9; Rows.size() > MostRows + 1) {
    Rows[MostRows] = {format("({0} more)", Rows.size() - MostRows), "...",
                      "..."};
    Rows.resize(MostRows + 1);
  }
  Rows.push_back({"(size)", counted(Left.Layout.Size, "byte"),
                  counted(Right.Layout.Size, "byte")});

  Finding Found = LayoutMismatch.defect(
      Left.At, format("'{0}' has one layout in {1}, and another in {2}",
                      Left.Name, Rows[0][1], Rows[0][2]));
  for (size_t Column : {0, 1}) {
    size_t Width = 0;
    for (const auto &Row : Rows)
      Width = std::max(Width, Row[Column].size());
    for (auto &Row : Rows)
      Row[Column].resize(Width, ' ');
  }
  for (const auto &Row : Rows)
    Found.note(Left.At, format("{0} | {1} | {2}", Row[0], Row[1], Row[2]));
  if (Left.Pragma != Right.Pragma)
    for (const Variant *Each : {&Left, &Right})
      Found.note(Each->Pragma, "only one of the two layouts has this packing");
  return Found;
}

static void compareVariants(Program &Linked) {
  std::map<Key, SmallVector<const Variant *, 1>> ByDefinition;
  for (const Variant &Each : Linked.all<Variant>())
    ByDefinition[Each.Definition].push_back(&Each);
  std::map<Key, Mismatch> Faults;
  for (const auto &[Definition, Variants] : ByDefinition)
    if (Variants.size() > 1)
      if (std::optional<Mismatch> Fault = findMismatch(Variants, Linked))
        Faults.emplace(Definition, std::move(*Fault));

  // A record that holds a faulty one is a consequence, not a second fault.
  std::map<Key, std::set<Note>> Holders;
  std::vector<Key> Causes;
  for (const auto &[Definition, Fault] : Faults) {
    const Variant &Outer = *Fault.Left.Layout;
    auto Part = llvm::find_if(
        Outer.Parts, [&](const Key &Each) { return Faults.contains(Each); });
    if (Part == Outer.Parts.end())
      Causes.push_back(Definition);
    else
      Holders[*Part].insert(
          {Outer.At, format("'{0}' holds it, and differs too", Outer.Name)});
  }
  for (const Key &Definition : Causes) {
    Finding Found = describe(Faults.at(Definition));
    llvm::append_range(Found.Notes, Holders[Definition]);
    Linked.report(std::move(Found));
  }
}

const Check checks::LayoutMismatch{
    "attr-layout-mismatch",
    "a #pragma pack that leaks, or one struct with two layouts",
    [](Inspection &I) {
      I.onBody(findUses);
      I.onEnd(recordVariants);
      I.onEnd(checkPackPragmas);
    },
    compareVariants};

} // namespace attrlint

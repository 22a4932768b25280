//===- LayoutMismatch.cpp - attr-layout-mismatch --------------------------===//
//
// Finds a record that two units of one program lay out differently. Variants
// records the layouts, and this file compares them. PackLeaks finds the usual
// cause within one unit.
//
//===----------------------------------------------------------------------===//

#include "Inspection.h"
#include "PackLeaks.h"
#include "Variants.h"
#include "attrlint/Analysis/Program.h"
#include "attrlint/Core/Text.h"
#include "llvm/Support/Path.h"

namespace attrlint {

using checks::LayoutMismatch;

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
  std::map<VariantKey, SmallVector<const Variant *, 1>> ByDefinition;
  for (const Variant &Each : Linked.all<Variant>())
    ByDefinition[Each.Definition].push_back(&Each);
  std::map<VariantKey, Mismatch> Faults;
  for (const auto &[Definition, Variants] : ByDefinition)
    if (Variants.size() > 1)
      if (std::optional<Mismatch> Fault = findMismatch(Variants, Linked))
        Faults.emplace(Definition, std::move(*Fault));

  // A record that holds a faulty one is a consequence, not a second fault.
  std::map<VariantKey, std::set<Note>> Holders;
  std::vector<VariantKey> Causes;
  for (const auto &[Definition, Fault] : Faults) {
    const Variant &Outer = *Fault.Left.Layout;
    auto Part = llvm::find_if(Outer.Parts, [&](const VariantKey &Each) {
      return Faults.contains(Each);
    });
    if (Part == Outer.Parts.end())
      Causes.push_back(Definition);
    else
      Holders[*Part].insert(
          {Outer.At, format("'{0}' holds it, and differs too", Outer.Name)});
  }
  for (const VariantKey &Definition : Causes) {
    Finding Found = describe(Faults.at(Definition));
    llvm::append_range(Found.Notes, Holders[Definition]);
    Linked.report(std::move(Found));
  }
}

const Check checks::LayoutMismatch{
    "attr-layout-mismatch",
    "a #pragma pack that leaks, or one struct with two layouts",
    [](Inspection &I) {
      gatherVariants(I);
      I.onEnd(checkPackPragmas);
    },
    compareVariants};

} // namespace attrlint

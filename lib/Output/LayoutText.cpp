//===- LayoutText.cpp - Record layouts for the terminal -------------------===//

#include "attrlint/Core/Text.h"
#include "attrlint/Output/Layouts.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

namespace attrlint {

using llvm::raw_ostream;
using Role = MemberLayout::Role;

static std::string placeOf(const RecordLayout &Layout, const Sources &Files) {
  return format("{0}:{1}", Files.displayPath(Layout.At.File->Path),
                Layout.At.Line);
}

static std::string declarationOf(const MemberLayout &Member) {
  if (Member.Kind == Role::Base)
    return Member.Name + " (base);";
  // The name goes before an array's bounds, or inside a function pointer.
  StringRef Type = Member.Type;
  size_t Start = Type.find_last_of('>') + 1;
  size_t Split = Type.find("(*", Start);
  Split = Split != StringRef::npos ? Type.find_first_of(")[", Split)
                                   : Type.find('[', Start);
  StringRef Before = Type.take_front(Split).rtrim();
  return format("{0}{1}{2}{3}{4};", Before,
                Before.ends_with("*") || Before.ends_with("&") ? "" : " ",
                Member.Name, Type.substr(Split),
                Member.Kind == Role::BitField ? format(":{0}", Member.Size)
                                              : "");
}

static std::string describeShortfall(const MemberLayout &Member) {
  return format("under-aligned: has {0}, needs {1}", Member.Has, Member.Needs);
}

std::string describeGap(const Gap &Unused) {
  return describeBits(Unused.Size) + (Unused.IsTail ? " padding" : " hole");
}

void printMemberLayout(const MemberLayout &Member, const RecordLayout &Record,
                       raw_ostream &OS) {
  OS << format("{0}  /* in {1} */\n/* offset: {2}, size: {3}",
               declarationOf(Member), Record.Name, describeBits(Member.Offset),
               describeBits(Member.Size));
  if (Member.Kind != Role::BitField)
    OS << ", alignment: " << std::min(Member.Has, Member.Needs);
  OS << " */\n";
  if (Member.isUnderAligned())
    OS << "/* " << describeShortfall(Member) << " */\n";
}

namespace {

class RecordPrinter {
public:
  RecordPrinter(const RecordReport &Report, const LayoutView &View,
                raw_ostream &OS)
      : Report(Report), Layout(Report.Layout), View(View), OS(OS) {}

  void print() {
    OS.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true) << Layout.Name;
    OS.resetColor() << format(" {{  /* {0}, {1} */\n",
                              placeOf(Layout, View.Files), Layout.Target);
    printMembers(Layout.Declared.Members, Layout.Declared.gaps(), 1);
    printTotals();
    OS << "};\n\n";
    printMaps();
    if (!Report.Best)
      return;
    SmallVector<StringRef> Names;
    for (const MemberLayout &Member : Report.Best->Members)
      if (Member.Kind == Role::Field || Member.Kind == Role::BitField)
        Names.push_back(Member.Name.empty() ? StringRef("(unnamed)")
                                            : StringRef(Member.Name));
    OS << format("\nbest order saves {0}: {1}\n",
                 counted(Report.bytesSaved(), "byte"), llvm::join(Names, ", "));
  }

private:
  static constexpr uint64_t BytesPerRow = 16;
  static constexpr size_t CommentColumn = 52;
  static constexpr char Padding = '.', Shared = '#';

  static char letterOf(size_t Index) {
    constexpr StringRef Letters =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return Letters[Index % Letters.size()];
  }

  void printCell(char Cell) {
    constexpr raw_ostream::Colors Palette[] = {
        raw_ostream::BLUE, raw_ostream::GREEN, raw_ostream::MAGENTA,
        raw_ostream::CYAN, raw_ostream::YELLOW};
    if (Cell == Padding)
      OS.changeColor(raw_ostream::RED, /*Bold=*/true, /*BG=*/true);
    else if (llvm::isAlpha(Cell))
      OS.changeColor(Palette[Cell % std::size(Palette)], /*Bold=*/true);
    (OS << Cell).resetColor();
  }

  void printRemark(unsigned Depth, raw_ostream::Colors Colour,
                   const Twine &Text) {
    OS.indent(4 * Depth).changeColor(Colour) << "/* " << Text << " */";
    OS.resetColor() << '\n';
  }

  void printMembers(ArrayRef<MemberLayout> Members, ArrayRef<Gap> Gaps,
                    unsigned Depth) {
    for (auto [Index, Member] : llvm::enumerate(Members)) {
      while (!Gaps.empty() && Gaps.front().Offset < Member.Offset)
        printGap(Gaps.consume_front(), Depth);
      uint64_t Byte = Member.Offset / CHAR_BIT;
      if (uint64_t Line = Byte / View.CacheLine;
          Depth == 1 && Line > LastLine) {
        uint64_t Past = Byte % View.CacheLine;
        printRemark(
            Depth, raw_ostream::CYAN,
            format("--- cacheline {0} boundary ({1} bytes){2} ---", Line,
                   Byte - Past,
                   Past ? " was " + counted(Past, "byte") + " ago" : ""));
        LastLine = Line;
      }
      printMember(Member, Depth, Depth == 1 ? letterOf(Index) : ' ');
    }
    for (const Gap &Each : Gaps)
      printGap(Each, Depth);
  }

  void printGap(const Gap &Unused, unsigned Depth) {
    printRemark(Depth, raw_ostream::RED, "XXX " + describeGap(Unused));
  }

  void printMember(const MemberLayout &Member, unsigned Depth, char Letter) {
    std::string Text = declarationOf(Member);
    if (!Member.Members.empty()) {
      OS.indent(4 * Depth) << Member.Type << " {\n";
      printMembers(Member.Members, gapsIn(Member), Depth + 1);
      Text = Member.Name.empty() ? "};" : "} " + Member.Name + ";";
    }
    Text.insert(0, 4 * Depth, ' ');
    Text.resize(std::max(Text.size(), CommentColumn), ' ');
    OS << Text << " /* ";
    printCell(Letter);
    OS << format(" {0,5}", Member.Offset / CHAR_BIT);
    if (Member.Kind == Role::BitField)
      OS << format(":{0} {1,4}b */", Member.Offset % CHAR_BIT, Member.Size);
    else
      OS << format("   {0,4}  */", Member.Size / CHAR_BIT);
    if (Member.isUnderAligned())
      OS.changeColor(raw_ostream::YELLOW)
          << " /* " << describeShortfall(Member) << " */";
    OS.resetColor() << '\n';
  }

  void printTotals() {
    const Arrangement &Declared = Layout.Declared;
    uint64_t Holes = 0, HoleBits = 0, TailBits = 0;
    for (const Gap &Each : Declared.gaps()) {
      Holes += uint64_t(!Each.IsTail);
      (Each.IsTail ? TailBits : HoleBits) += Each.Size;
    }
    OS << format(
        "\n    /* size: {0}, alignment: {1}, cachelines: {2}, members: "
        "{3}{4} */\n",
        Declared.Size, Layout.Alignment,
        llvm::divideCeil(Declared.Size, View.CacheLine),
        Declared.Members.size(), Layout.IsPacked ? ", packed" : "");
    OS << format(
        "    /* sum members: {0}, holes: {1}, sum holes: {2}, padding: "
        "{3} */\n",
        describeBits((Declared.Size * CHAR_BIT) - HoleBits - TailBits), Holes,
        describeBits(HoleBits), describeBits(TailBits));
  }

  /// A member keeps its letter in every order.
  std::string lettersOf(const Arrangement &Order) const {
    ArrayRef<MemberLayout> Declared = Layout.Declared.Members;
    std::vector<bool> IsTaken(Declared.size());
    std::string Letters;
    for (const MemberLayout &Member : Order.Members) {
      size_t Index = 0;
      while (IsTaken[Index] || Declared[Index].Name != Member.Name ||
             Declared[Index].Size != Member.Size)
        ++Index;
      IsTaken[Index] = true;
      Letters += letterOf(Index);
    }
    return Letters;
  }

  static std::string rowAt(uint64_t First, const Arrangement &Order,
                           StringRef Letters) {
    uint64_t End = std::clamp(Order.Size, First, First + BytesPerRow);
    std::string Row(End - First, Padding);
    for (auto [Member, Letter] : llvm::zip(Order.Members, Letters)) {
      uint64_t Last = llvm::divideCeil(Member.Offset + Member.Size, CHAR_BIT);
      for (uint64_t Byte = std::max(First, Member.Offset / CHAR_BIT);
           Member.Size != 0 && Byte < std::min(End, Last); ++Byte)
        Row[Byte - First] = Row[Byte - First] == Padding ? Letter : Shared;
    }
    return Row;
  }

  void printRow(StringRef Row, bool IsLast) {
    constexpr size_t Group = 8;
    for (size_t Index = 0; Index < (IsLast ? Row.size() : BytesPerRow);
         ++Index) {
      if (Index % Group == 0)
        OS << ' ';
      printCell(Index < Row.size() ? Row[Index] : ' ');
    }
  }

  /// The rows in which a member or the record starts or ends. The others lie
  /// inside one member or gap, of any size.
  std::set<uint64_t> rowsWithEdges(ArrayRef<const Arrangement *> Orders) const {
    std::set<uint64_t> Rows;
    auto Add = [&](uint64_t Bit) { Rows.insert(Bit / CHAR_BIT / BytesPerRow); };
    for (const Arrangement *Order : Orders) {
      Add(0);
      Add((Order->Size * CHAR_BIT) - 1);
      for (const MemberLayout &Member : Order->Members)
        if (Member.Size != 0) {
          Add(Member.Offset);
          Add(Member.Offset + Member.Size - 1);
        }
    }
    return Rows;
  }

  void printMaps() {
    if (Layout.Declared.Size == 0)
      return;
    SmallVector<const Arrangement *, 2> Orders{&Layout.Declared};
    std::string Heading = "now: " + counted(Layout.Declared.Size, "byte");
    if (Report.Best) {
      Orders.push_back(&*Report.Best);
      Heading = format("{0,-21} best: {1}", Heading,
                       counted(Report.Best->Size, "byte"));
    }
    OS << "offset  " << Heading << '\n';
    auto Letters = llvm::map_to_vector(
        Orders, [&](const Arrangement *Order) { return lettersOf(*Order); });
    uint64_t Next = 0;
    for (uint64_t Edge : rowsWithEdges(Orders)) {
      if (Edge > Next + 1) {
        OS << "     *\n";
        Next = Edge;
      }
      for (; Next <= Edge; ++Next) {
        uint64_t First = Next * BytesPerRow;
        bool HasBest = Report.Best && First < Report.Best->Size;
        OS << format("{0,6} ", First);
        printRow(rowAt(First, Layout.Declared, Letters.front()), !HasBest);
        if (HasBest) {
          OS.indent(4);
          printRow(rowAt(First, *Report.Best, Letters.back()), true);
        }
        OS << '\n';
      }
    }
  }

  const RecordReport &Report;
  const RecordLayout &Layout;
  const LayoutView &View;
  raw_ostream &OS;
  uint64_t LastLine = 0;
};

} // namespace

void printLayouts(const LayoutView &View, raw_ostream &OS) {
  llvm::ListSeparator Separator("\n");
  for (const RecordReport &Report : View.Records) {
    OS << Separator;
    RecordPrinter(Report, View, OS).print();
  }
}

void printRanking(const LayoutView &View, raw_ostream &OS) {
  constexpr const char *Row = "{0,8} {1,7} {2,7} {3,7} {4,5}  {5,-32} {6}\n";
  OS.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true) << format(
      Row, "saved", "size", "best", "statics", "holes", "record", "defined at");
  OS.resetColor();
  for (const RecordReport &Report : View.Records)
    if (const RecordLayout &Layout = Report.Layout; Report.Best)
      OS << format(Row, Report.totalSaved(), Layout.Declared.Size,
                   Report.Best->Size, Report.StaticCount,
                   llvm::count_if(Layout.Declared.gaps(),
                                  [](const Gap &Each) { return !Each.IsTail; }),
                   Layout.Name, placeOf(Layout, View.Files));
}

} // namespace attrlint

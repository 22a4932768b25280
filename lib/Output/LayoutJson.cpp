//===- LayoutJson.cpp - Record layouts as JSON, and as a page -------------===//
//
// The page holds the same JSON, and draws only the records that are in sight.
//
//===----------------------------------------------------------------------===//

#include "attrlint/Core/Text.h"
#include "attrlint/Output/Layouts.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace attrlint {

using llvm::json::OStream;
using Role = MemberLayout::Role;

constexpr llvm::StringLiteral Page =
#include "LayoutPage.inc"
    ;

static void printBits(uint64_t Offset, uint64_t Size, bool IsBitField,
                      OStream &Json) {
  Json.attribute("offset", Offset / CHAR_BIT);
  Json.attribute("size",
                 llvm::divideCeil((Offset % CHAR_BIT) + Size, CHAR_BIT));
  if (IsBitField) {
    Json.attribute("bit_offset", Offset);
    Json.attribute("bit_size", Size);
  }
}

static void printMembers(ArrayRef<MemberLayout> Members, OStream &Json) {
  Json.attributeArray("fields", [&] {
    for (const MemberLayout &Member : Members)
      Json.object([&] {
        Json.attribute("name", asUtf8(Member.Name));
        Json.attribute("type", asUtf8(Member.Type));
        if (Member.Kind == Role::Base || Member.Kind == Role::TablePointer)
          Json.attribute("kind", Member.Kind == Role::Base ? "base" : "vptr");
        printBits(Member.Offset, Member.Size, Member.Kind == Role::BitField,
                  Json);
        Json.attribute("alignment", Member.Needs);
        if (Member.isUnderAligned())
          Json.attribute("under_aligned", Member.Has);
        if (!Member.Members.empty())
          printMembers(Member.Members, Json);
      });
  });
}

static void printArrangement(const Arrangement &Order, OStream &Json) {
  Json.attribute("size", Order.Size);
  printMembers(Order.Members, Json);
  uint64_t Padding = 0;
  Json.attributeArray("holes", [&] {
    for (const Gap &Each : Order.gaps()) {
      if (Each.IsTail)
        Padding = Each.Size / CHAR_BIT;
      else
        Json.object([&] {
          printBits(Each.Offset, Each.Size,
                    (Each.Offset | Each.Size) % CHAR_BIT != 0, Json);
        });
    }
  });
  Json.attribute("padding", Padding);
}

/// A page may be published, so it has no more of a path than is displayed.
static void printRecords(const LayoutView &View, bool IsForPage,
                         llvm::raw_ostream &OS) {
  OStream Json(OS, /*IndentSize=*/IsForPage ? 0 : 2);
  Json.arrayBegin();
  for (const RecordReport &Report : View.Records) {
    const RecordLayout &Layout = Report.Layout;
    StringRef Path = Layout.At.File->Path;
    Json.objectBegin();
    Json.attribute("name", asUtf8(Layout.Name));
    Json.attribute("aliases", llvm::json::Array(Report.Aliases));
    Json.attribute("file",
                   asUtf8(IsForPage ? View.Files.displayPath(Path) : Path));
    Json.attribute("line", Layout.At.Line);
    Json.attribute("target", Layout.Target);
    Json.attribute("alignment", Layout.Alignment);
    Json.attribute("packed", Layout.IsPacked);
    Json.attribute("cachelines",
                   llvm::divideCeil(Layout.Declared.Size, View.CacheLine));
    printArrangement(Layout.Declared, Json);
    Json.attribute("statics", Report.StaticCount);
    Json.attribute("saved", Report.totalSaved());
    if (Report.Best)
      Json.attributeObject("best",
                           [&] { printArrangement(*Report.Best, Json); });
    else
      Json.attribute("best", nullptr);
    Json.objectEnd();
  }
  Json.arrayEnd();
}

void printLayoutJson(const LayoutView &View, llvm::raw_ostream &OS) {
  printRecords(View, /*IsForPage=*/false, OS);
  OS << '\n';
}

void printLayoutPage(const LayoutView &View, llvm::raw_ostream &OS) {
  std::string Records;
  llvm::raw_string_ostream Buffer(Records);
  printRecords(View, /*IsForPage=*/true, Buffer);

  auto [Head, Tail] = Page.split("{{data}}");
  OS << Head << "{\"cacheline\":" << View.CacheLine << ",\"records\":";
  // Nothing in a script element is markup without this character.
  llvm::interleave(llvm::split(Records, '<'), OS, "\\u003c");
  OS << '}' << Tail;
}

} // namespace attrlint

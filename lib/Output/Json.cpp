//===- Json.cpp - Findings as JSON ----------------------------------------===//

#include "llvm/Support/JSON.h"
#include "attrlint/Core/Text.h"
#include "attrlint/Output/Report.h"

namespace attrlint {

using llvm::json::OStream;

static void printPlace(const Location &At, OStream &Json) {
  Json.attribute("file", asUtf8(At.File->Path));
  Json.attribute("line", At.Line);
  Json.attribute("column", At.Column);
}

template <typename RangeT, typename PrintT>
static void printObjects(const RangeT &Items, OStream &Json, PrintT Print) {
  Json.array([&] {
    for (const auto &Item : Items)
      Json.object([&] { Print(Item, Json); });
  });
}

template <typename RangeT, typename PrintT>
static void printList(StringRef Key, const RangeT &Items, OStream &Json,
                      PrintT Print) {
  Json.attributeBegin(Key);
  printObjects(Items, Json, Print);
  Json.attributeEnd();
}

static void printEdit(const Edit &E, OStream &Json) {
  printPlace(E.At, Json);
  Json.attribute("offset", E.At.Offset);
  Json.attribute("length", E.Length);
  Json.attribute("text", asUtf8(E.Text));
}

static void printNote(const Note &N, OStream &Json) {
  printPlace(N.At, Json);
  Json.attribute("message", asUtf8(N.Message));
}

static void printFinding(const Finding &Found, OStream &Json) {
  Json.attribute("check", Found.Check);
  Json.attribute("kind", nameOf(Found.Kind));
  printPlace(Found.At, Json);
  Json.attribute("message", asUtf8(Found.Message));
  printList("notes", Found.Notes, Json, printNote);
  if (!Found.Remedy)
    return Json.attribute("fix", nullptr);
  const Fix &Remedy = *Found.Remedy;
  Json.attributeObject("fix", [&] {
    Json.attribute("level", nameOf(Remedy.Level));
    Json.attribute("title", asUtf8(Remedy.Title));
    printList("edits", Remedy.Edits, Json, printEdit);
    printList("requires", Remedy.Requires, Json, printPlace);
  });
}

void printJson(ArrayRef<Finding> Findings, llvm::raw_ostream &OS) {
  OStream Json(OS, /*IndentSize=*/2);
  printObjects(Findings, Json, printFinding);
  OS << '\n';
}

} // namespace attrlint

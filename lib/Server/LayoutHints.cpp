//===- LayoutHints.cpp - Layouts as hovers and inlay hints ----------------===//

#include "LayoutHints.h"
#include "attrlint/Output/Layouts.h"

namespace attrlint {

json::Value hoverAt(lsp::Position At, const FileLayouts &Layouts,
                    const TextVersion &Text, unsigned CacheLine,
                    const Client &Editor) {
  size_t Offset = Text.offsetOf(At);
  auto Found = llvm::find_if(Layouts.Mentions, [&](const auto &Each) {
    return Each.Offset <= Offset && Offset < Each.Offset + Each.Length;
  });
  if (Found == Layouts.Mentions.end())
    return nullptr;

  std::string Body;
  llvm::raw_string_ostream OS(Body);
  const RecordReport &Record = Layouts.Records[Found->Record];
  if (Found->Member)
    printMemberLayout(*Found->Member, Record.Layout, OS);
  else
    printLayouts({Record, Sources(Editor.Folders.front()), CacheLine}, OS);

  lsp::Hover Result({Text.positionOf(Found->Offset),
                     Text.positionOf(Found->Offset + Found->Length)});
  Result.contents = {lsp::MarkupKind::PlainText, asUtf8(Body)};
  if (Editor.ShowsMarkdown)
    Result.contents = {lsp::MarkupKind::Markdown,
                       "```c\n" + Result.contents.value + "```"};
  return Result;
}

json::Array holeHints(lsp::Range Visible, const FileLayouts &Layouts,
                      const TextVersion &Text) {
  json::Array Result;
  for (const auto &[Offset, Unused] : Layouts.Gaps) {
    // Attributes may stand between a field's name and its semicolon.
    StringRef Rest = Text.content().substr(Offset);
    size_t End = Rest.find_first_of(";{\r\n");
    bool IsLast = End != StringRef::npos && Rest[End] == ';' &&
                  !Rest.ltrim().starts_with(",");
    lsp::Position At = Text.positionOf(Offset + (IsLast ? End + 1 : 0));
    if (Visible.start <= At && At <= Visible.end)
      Result.emplace_back(json::Object{{"position", At},
                                       {"label", describeGap(Unused)},
                                       {"paddingLeft", true}});
  }
  return Result;
}

} // namespace attrlint

//===- CodeActions.cpp - Fixes and suppressions for the editor ------------===//

#include "CodeActions.h"
#include "Diagnostics.h"
#include "attrlint/Core/Suppression.h"
#include "attrlint/Core/Text.h"
#include "attrlint/Output/Fixes.h"
#include "llvm/ADT/SetVector.h"

namespace attrlint {

static bool isOnLines(const ShownFinding &Shown, const lsp::Range &Lines,
                      const Document &Doc) {
  int Line = Doc.Text->positionOf(Shown.Offset).line;
  return Lines.start.line <= Line && Line <= Lines.end.line;
}

bool concernsFindings(const ActionParams &Asked, const Document &Doc,
                      bool IsSettled) {
  if (!Asked.Only.empty() && Asked.wants(FixAll))
    return true;
  return Asked.wants(QuickFix) &&
         llvm::any_of(shownFindings(Doc, IsSettled),
                      [&](const ShownFinding &Shown) {
                        return isOnLines(Shown, Asked.Range, Doc);
                      });
}

/// Wanted, and all whose fixes theirs require. Known is sorted.
static std::vector<Finding> withRequired(ArrayRef<const Finding *> Wanted,
                                         ArrayRef<Finding> Known) {
  llvm::SetVector<const Finding *> Found(llvm::from_range, Wanted);
  for (size_t Next = 0; Next < Found.size(); ++Next) {
    const Finding &Needy = *Found[Next];
    if (!Needy.Remedy)
      continue;
    for (const Location &At : Needy.Remedy->Requires)
      for (const auto *Each = llvm::partition_point(
               Known, [&](const Finding &Other) { return Other.At < At; });
           Each != Known.end() && Each->At == At; ++Each)
        if (Each->Check == Needy.Check)
          Found.insert(Each);
  }
  auto Values = llvm::make_pointee_range(Found);
  return {Values.begin(), Values.end()};
}

/// Unset if the file has changed, or if an edit touches text in an encoding
/// that the protocol cannot carry or count in.
static std::optional<json::Array> textEdits(const std::set<Edit> &Edits,
                                            const TextRef &Text) {
  std::vector<lsp::TextEdit> Result;
  for (const Edit &E : Edits) {
    if (!Text || Text->digest() != E.At.File->Digest || !json::isUTF8(E.Text))
      return std::nullopt;
    StringRef Content = Text->content();
    size_t End = E.At.Offset + E.Length;
    for (size_t Edge : {size_t(E.At.Offset), End})
      if (!json::isUTF8(Content.slice(startOfLine(Content, Edge), Edge)))
        return std::nullopt;
    lsp::Range Range(Text->positionOf(E.At.Offset), Text->positionOf(End));
    // Clients disagree on the order of edits that touch.
    if (Result.empty() || Result.back().range.end != Range.start)
      Result.push_back({Range});
    Result.back().range.end = Range.end;
    Result.back().newText += E.Text;
  }
  return json::Array(Result);
}

namespace {

class ActionList {
public:
  ActionList(const Document &Doc, const Documents &Open, const Client &Editor)
      : Doc(Doc), Editor(Editor), Files(Open) {}

  void addFix(const ShownFinding &Shown) {
    FixPlan Plan = planFixes(withRequired(Shown.Found, finalFindings(Doc)),
                             FixLevel::Suggestion);
    const Fix &Remedy = *Shown.Found->Remedy;
    if (Plan.Remaining.empty())
      add(quickFix(Shown, describe(Remedy), Remedy.Level == FixLevel::Safe),
          Plan);
  }

  void addFixAll(ArrayRef<const Finding *> Fixable) {
    FixPlan Plan =
        planFixes(withRequired(Fixable, finalFindings(Doc)), FixLevel::Safe);
    if (!Plan.Fixed.empty())
      add(json::Object{{"title",
                        format("fix all that is safe in this file ({0})",
                               counted(Plan.Fixed.size(), "finding"))},
                       {"kind", FixAll}},
          Plan);
  }

  void addSuppression(const ShownFinding &Shown) {
    // A finding from older text has moved with its line.
    Finding Found = *Shown.Found;
    Found.At.File = FileRef({Doc.Path, Doc.Text->digest()});
    Found.At.Offset = Shown.Offset;
    Found.At.Line = Doc.Text->positionOf(Shown.Offset).line + 1;
    if (std::optional<Edit> Comment =
            suppressionFor(Found, Doc.Text->content()))
      add(quickFix(Shown, format("suppress {0} on this line", Found.Check),
                   /*IsPreferred=*/false),
          FixPlan{.Edits = {{Doc.Path, {*Comment}}}});
  }

  void addWaitNotice() {
    addDisabled(
        json::Object{{"title", "fixes from attrlint"}, {"kind", QuickFix}},
        "the whole program is still being analysed");
  }

  json::Array Actions;

private:
  json::Object quickFix(const ShownFinding &Shown, StringRef Title,
                        bool IsPreferred) {
    return json::Object{
        {"title", asUtf8(Title)},
        {"kind", QuickFix},
        {"isPreferred", IsPreferred},
        {"diagnostics", json::Array{diagnosticFor(Shown, Doc, Files)}}};
  }

  void addDisabled(json::Object Action, StringRef Reason) {
    Action["disabled"] = json::Object{{"reason", asUtf8(Reason)}};
    if (Editor.ShowsDisabledActions)
      Actions.push_back(std::move(Action));
  }

  void add(json::Object Action, const FixPlan &Plan) {
    json::Object ByUri;
    json::Array Versioned;
    for (const auto &[Path, Edits] : Plan.Edits) {
      const Places::View &File = Files.viewOf(Path);
      std::optional<json::Array> List = textEdits(Edits, File.Text);
      if (!List)
        return addDisabled(
            std::move(Action),
            format("'{0}' has changed, or is not UTF-8; open it", Path));
      json::Object Name{{"uri", File.Uri.uri().str()}, {"version", nullptr}};
      if (File.Doc)
        Name["version"] = File.Doc->Version;
      if (Editor.TakesVersionedEdits)
        Versioned.emplace_back(json::Object{{"textDocument", std::move(Name)},
                                            {"edits", std::move(*List)}});
      else
        ByUri[File.Uri.uri().str()] = std::move(*List);
    }
    Action["edit"] =
        Editor.TakesVersionedEdits
            ? json::Object{{"documentChanges", std::move(Versioned)}}
            : json::Object{{"changes", std::move(ByUri)}};
    Actions.push_back(std::move(Action));
  }

  const Document &Doc;
  const Client &Editor;
  Places Files;
};

} // namespace

json::Array codeActions(const ActionParams &Asked, const Document &Doc,
                        bool IsSettled, const Documents &Open,
                        const Client &Editor) {
  ActionList List(Doc, Open, Editor);
  std::vector<ShownFinding> Here;
  std::vector<const Finding *> Fixable;
  for (const ShownFinding &Shown : shownFindings(Doc, IsSettled)) {
    bool HasFix = IsSettled && Shown.IsConfirmed && Shown.Found->Remedy;
    if (HasFix && Shown.Found->Remedy->Level == FixLevel::Safe)
      Fixable.push_back(Shown.Found);
    if (!Asked.wants(QuickFix) || !isOnLines(Shown, Asked.Range, Doc))
      continue;
    Here.push_back(Shown);
    if (HasFix)
      List.addFix(Shown);
  }
  if (!IsSettled && !Here.empty())
    List.addWaitNotice();
  if (Asked.wants(FixAll))
    List.addFixAll(Fixable);
  for (const ShownFinding &Shown : Here)
    List.addSuppression(Shown);
  return std::move(List.Actions);
}

} // namespace attrlint

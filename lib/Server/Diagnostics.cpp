//===- Diagnostics.cpp - Findings as the protocol has them ----------------===//

#include "Diagnostics.h"

namespace attrlint {

using Level = lsp::DiagnosticSeverity;

static json::Object diagnostic(lsp::Range Range, Level Severity,
                               StringRef Message) {
  return json::Object{{"range", Range},
                      {"severity", int(Severity)},
                      {"source", "attrlint"},
                      {"message", asUtf8(Message)}};
}

json::Value diagnosticFor(const ShownFinding &Shown, const Document &Doc,
                          Places &Files) {
  const Finding &Found = *Shown.Found;
  lsp::Location Here(Doc.Uri, Doc.Text->wordAt(Shown.Offset));
  json::Array Related;
  auto Add = [&](const Location &At, StringRef Text) {
    // LLVM's own conversion would only point at the URI, and not copy it.
    lsp::Location Place = Files.locate(At).value_or(Here);
    Related.emplace_back(
        json::Object{{"location", json::Object{{"uri", Place.uri.uri().str()},
                                               {"range", Place.range}}},
                     {"message", asUtf8(Text)}});
  };
  for (const Note &Each : Found.Notes)
    Add(Each.At, Each.Message);
  if (Found.Remedy && Shown.IsConfirmed)
    Add(Found.Remedy->Edits.front().At, describe(*Found.Remedy));

  json::Object Result = diagnostic(
      Here.range,
      Found.Kind == Severity::Defect ? Level::Warning : Level::Information,
      Found.Message);
  Result["code"] = Found.Check;
  Result["relatedInformation"] = std::move(Related);
  return Result;
}

/// Compile errors are for clangd to show, but silence would pass as clean.
static json::Value diagnosticFor(const FileFailure &Failure,
                                 const Document &Doc) {
  lsp::Range Top = Doc.Text->wordAt(0);
  if (Failure.Details.empty())
    return diagnostic(Top, Level::Error,
                      "cannot analyse this file: " + Failure.Reason);
  return diagnostic(Top, Level::Information,
                    format("cannot fully analyse this file: {0}\n{1}",
                           Failure.Reason, Failure.Details.front()));
}

json::Array diagnosticsOf(const Document &Doc, bool IsSettled, Places &Files) {
  json::Array Result;
  for (const ShownFinding &Shown : shownFindings(Doc, IsSettled))
    Result.push_back(diagnosticFor(Shown, Doc, Files));
  if (Doc.Latest->Failure)
    Result.push_back(diagnosticFor(*Doc.Latest->Failure, Doc));
  return Result;
}

} // namespace attrlint

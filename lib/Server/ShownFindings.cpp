//===- ShownFindings.cpp - Joining a unit's findings with the program's ---===//

#include "ShownFindings.h"
#include "Places.h"

namespace attrlint {

/// By offset and check.
using FindingMap = std::map<std::pair<size_t, StringRef>, const Finding *>;

static FindingMap placeIn(const Document &Doc, ArrayRef<Finding> Findings) {
  FindingMap Result;
  for (const Finding &Found : Findings)
    if (std::optional<size_t> Offset = offsetIn(Doc, Found.At))
      Result[{*Offset, Found.Check}] = &Found;
  return Result;
}

/// Null unless the program's last analysis read Doc.
static const ProgramResult *programOf(const Document &Doc) {
  return Doc.Owner && Doc.Owner->Whole &&
                 Doc.Owner->Whole->FilesRead.contains(Doc.Path)
             ? &*Doc.Owner->Whole
             : nullptr;
}

ArrayRef<Finding> finalFindings(const Document &Doc) {
  const ProgramResult *Whole = programOf(Doc);
  return Whole ? Whole->Findings : Doc.Latest->Findings;
}

/// Whether the unit alone could give a fix that the program would refuse.
static bool editsProgram(const Finding &Found, const Document &Doc) {
  if (!Found.Remedy || !Doc.Owner->hasDatabase())
    return false;
  const std::optional<ProgramResult> &Whole = Doc.Owner->Whole;
  return !Whole || !Whole->Problem.empty() ||
         llvm::any_of(Found.Remedy->Edits, [&](const Edit &E) {
           return Whole->FilesRead.contains(E.At.File->Path);
         });
}

std::vector<ShownFinding> shownFindings(const Document &Doc, bool IsSettled) {
  FindingMap Fresh = placeIn(Doc, Doc.Latest->Findings), Standing;
  if (const ProgramResult *Whole = programOf(Doc); Whole && IsSettled) {
    Fresh.clear();
    Standing = placeIn(Doc, Whole->Findings);
  } else if (Whole && Doc.Baseline) {
    Standing = placeIn(Doc, Whole->Findings);
    for (const auto &[Key, Before] : placeIn(Doc, Doc.Baseline->Findings)) {
      auto After = Fresh.find(Key);
      if (After != Fresh.end() && After->second->Message == Before->Message)
        Fresh.erase(After);
      else if (!Doc.isHalfTyped())
        Standing.erase(Key);
    }
  }

  std::vector<ShownFinding> Result;
  FindingMap All = Fresh;
  All.merge(Standing);
  for (const auto &[Key, Found] : All)
    Result.push_back(
        {Key.first, Found, !Fresh.contains(Key) || !editsProgram(*Found, Doc)});
  return Result;
}

} // namespace attrlint

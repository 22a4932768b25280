//===- Places.cpp - From a finding's locations to the editor's ------------===//

#include "Places.h"

namespace attrlint {

std::optional<size_t> offsetIn(const Document &Doc, const Location &At) {
  if (At.File->Path != Doc.Path)
    return std::nullopt;
  if (At.File->Digest == Doc.Text->digest())
    return At.Offset;
  if (Doc.Baseline && At.File->Digest == Doc.Baseline->Text->digest())
    return Doc.Baseline->Text->follow(At.Offset, *Doc.Text);
  return std::nullopt;
}

const Places::View &Places::viewOf(const std::string &Path) {
  auto [Known, IsNew] = Views.try_emplace(Path);
  View &Result = Known->second;
  if (!IsNew)
    return Result;
  for (const Document &Doc : llvm::make_second_range(Open))
    if (Doc.Path == Path)
      return Result = {Doc.Uri, Doc.Text, &Doc};
  if (auto Uri = llvm::expectedToOptional(lsp::URIForFile::fromFile(Path)))
    Result = {std::move(*Uri), TextVersion::read(Path)};
  return Result;
}

std::optional<lsp::Location> Places::locate(const Location &At) {
  const View &File = viewOf(At.File->Path);
  std::optional<size_t> Offset;
  if (File.Doc)
    Offset = offsetIn(*File.Doc, At);
  else if (File.Text && File.Text->digest() == At.File->Digest)
    Offset = At.Offset;
  if (!Offset)
    return std::nullopt;
  return lsp::Location(File.Uri, File.Text->wordAt(*Offset));
}

} // namespace attrlint

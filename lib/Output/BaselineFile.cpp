//===- BaselineFile.cpp - Reading and writing a baseline ------------------===//

#include "attrlint/Core/Text.h"
#include "attrlint/Output/Baseline.h"
#include "llvm/Support/JSON.h"

namespace attrlint {

namespace json = llvm::json;

constexpr int64_t Version = 1;
constexpr std::pair<llvm::StringLiteral, std::string Fingerprint::*> Keys[] = {
    {"file", &Fingerprint::File},
    {"scope", &Fingerprint::Scope},
    {"code", &Fingerprint::Code},
    {"check", &Fingerprint::Check},
    {"message", &Fingerprint::Message}};

void printBaseline(std::vector<Fingerprint> Entries, llvm::raw_ostream &OS) {
  llvm::sort(Entries);
  json::OStream Json(OS, /*IndentSize=*/2);
  Json.object([&] {
    Json.attribute("attrlint-baseline", Version);
    Json.attributeArray("findings", [&] {
      for (const Fingerprint &Entry : Entries)
        Json.object([&] {
          for (auto [Key, Member] : Keys)
            Json.attribute(Key, Entry.*Member);
        });
    });
  });
  OS << '\n';
}

static Expected<std::vector<Fingerprint>> parseBaseline(StringRef Text) {
  Text.consume_front(ByteOrderMark);
  Expected<json::Value> Document = json::parse(Text);
  if (!Document)
    return failure("it is not valid JSON: {0}", toString(Document.takeError()));
  const json::Object *Top = Document->getAsObject();
  auto Written = Top ? Top->getInteger("attrlint-baseline") : std::nullopt;
  if (Written && Written != Version)
    return failure("it has version {0}, and this attrlint reads version {1}",
                   *Written, Version);
  if (!Written || !Top->getArray("findings"))
    return failure("it was not made by --write-baseline");

  std::vector<Fingerprint> Entries;
  for (const json::Value &Item : *Top->getArray("findings")) {
    Fingerprint &Entry = Entries.emplace_back();
    const json::Object *Fields = Item.getAsObject();
    for (auto [Key, Member] : Keys) {
      auto Value = Fields ? Fields->getString(Key) : std::nullopt;
      if (!Value)
        return failure("entry {0} lacks the string '{1}'", Entries.size(), Key);
      Entry.*Member = *Value;
    }
  }
  return Entries;
}

Expected<std::vector<Fingerprint>> readBaseline(StringRef Path) {
  auto Buffer = llvm::MemoryBuffer::getFile(Path);
  auto Entries = Buffer ? parseBaseline((*Buffer)->getBuffer())
                        : llvm::errorCodeToError(Buffer.getError());
  if (!Entries)
    return failure("cannot read the baseline '{0}': {1}", Path,
                   toString(Entries.takeError()));
  return Entries;
}

} // namespace attrlint

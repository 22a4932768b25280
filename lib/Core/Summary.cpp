//===- Summary.cpp - The facts of one unit, or of many --------------------===//

#include "attrlint/Core/Summary.h"

namespace attrlint {

std::string Summary::encode(StringRef Root) const {
  Encoder Writer(Root);
  std::map<StringRef, std::vector<std::string>> ByName;
  for (const auto &Each : llvm::make_second_range(Tables))
    if (!ByName.emplace(Each->name(), Each->encode(Writer)).second)
      llvm::reportFatalInternalError("two facts are named " + Each->name());
  return Writer.encode(Writer.shared(), ByName);
}

void Summary::addEncoded(StringRef Bytes) {
  using Pool = std::vector<std::pair<uint64_t, StringRef>>;
  using Lists = std::vector<std::pair<StringRef, std::vector<StringRef>>>;
  auto [Values, ByName] = Reader.decode<std::pair<Pool, Lists>>(Bytes);
  for (auto [Id, Value] : Values)
    Reader.addShared(Id, Value);
  for (const auto &[Name, Facts] : ByName)
    Encoded[Name].insert_range(Facts);
}

} // namespace attrlint

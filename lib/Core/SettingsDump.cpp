//===- SettingsDump.cpp - Settings as a file again ------------------------===//

#include "attrlint/Core/Settings.h"
#include "llvm/Support/YAMLParser.h"

namespace attrlint {

static std::string quoted(StringRef Text) {
  return '"' + llvm::yaml::escape(Text, /*EscapePrintable=*/false) + '"';
}

template <typename RangeT, typename SpellT>
static void printList(StringRef Key, const RangeT &Items, SpellT Spell,
                      llvm::raw_ostream &OS) {
  OS << Key << (Items.empty() ? ": []\n" : ":\n");
  for (const auto &Item : Items)
    OS << "  - " << Spell(Item) << '\n';
}

void printSettings(const Settings &Config, ArrayRef<StringRef> EnabledChecks,
                   llvm::raw_ostream &OS) {
  OS << (Config.File.empty() ? "# No .attrlint.yaml applies.\n"
                             : format("# From {0}.\n", quoted(Config.File)));
  printList("checks",
            llvm::to_vector(llvm::concat<const StringRef>(
                ArrayRef<StringRef>("-*"), EnabledChecks)),
            quoted, OS);
  printList(
      "exclude", Config.Excluded,
      [](const PathPattern &P) {
        return quoted(P.Glob.empty() ? P.Root : P.Root + "/" + P.Glob);
      },
      OS);
  printList("extra-args", Config.ExtraArguments, quoted, OS);
  OS << "link-flags: " << quoted(Config.LinkFlags);
  if (!Config.LinkFlags.empty())
    OS << " # Paths start at " << quoted(Config.LinkFolder) << '.';
  OS << '\n';
  printList(
      "aligned-allocators", Config.AlignedAllocators,
      [](const AlignedAllocator &A) {
        return format("{{name: {0}, alignment{1}: {2}}", quoted(A.Name),
                      A.Alignment ? "" : "-argument",
                      A.Alignment ? A.Alignment : A.AlignmentArgument);
      },
      OS);
  printList("byte-helpers", Config.ByteHelpers, quoted, OS);
  OS << "least-saving: " << Config.LeastSaving << '\n';
  printList("public-abi", Config.PublicAbiPaths, quoted, OS);
}

} // namespace attrlint

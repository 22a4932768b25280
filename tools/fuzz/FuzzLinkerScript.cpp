//===- FuzzLinkerScript.cpp - libFuzzer's entry to the script reader ------===//

#include "Link/LinkerScript.h"

using namespace attrlint;

/// What follows a form feed is the text of every included file.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  auto [Main, Included] = StringRef(Data, Size).split('\f');
  ScriptText Other{"other.ld", Included.str()};
  LinkerScript Script;
  llvm::consumeError(readLinkerScript({"main.ld", Main.str()}, Script,
                                      [&](StringRef) { return Other; }));
  return 0;
}

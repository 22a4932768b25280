//===- FuzzAssembly.cpp - libFuzzer's entry to the assembly reader --------===//

#include "attrlint/Analysis/Assembly.h"

using namespace attrlint;

/// What follows a form feed is the text of every included file.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  auto [Main, Included] = StringRef(Data, Size).split('\f');
  AssemblyText Other = splitAssembly(Included, {});
  readAssembly(splitAssembly(Main, {}), [&](StringRef) { return Other; });
  return 0;
}

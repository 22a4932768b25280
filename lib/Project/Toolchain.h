//===- Toolchain.h - What a compiler says about itself --------------------===//

#ifndef ATTRLINT_LIB_PROJECT_TOOLCHAIN_H
#define ATTRLINT_LIB_PROJECT_TOOLCHAIN_H

#include "attrlint/Core/LLVM.h"
#include <map>
#include <string>
#include <vector>

namespace attrlint {

struct Toolchain {
  std::string Target;
  /// In search order. An empty entry stands for the compiler's own headers,
  /// which only that compiler can read.
  std::vector<std::string> IncludeFolders;
  std::string OwnHeaders;
  /// The value of -march that the compiler works out from its flags.
  std::string Architecture;
  /// Predefined macros. The key of a function-like one has its parameters.
  std::map<std::string, std::string> Macros;

  StringRef macro(const std::string &Name) const {
    auto Found = Macros.find(Name);
    return Found == Macros.end() ? StringRef() : Found->second;
  }
};

/// Runs Program on an empty input, from a neutral folder, with a time limit.
Expected<Toolchain> queryToolchain(StringRef Program, bool IsCxx,
                                   ArrayRef<std::string> Flags);

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_TOOLCHAIN_H

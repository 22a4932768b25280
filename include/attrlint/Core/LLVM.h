//===- LLVM.h - LLVM's vocabulary types -----------------------------------===//

#ifndef ATTRLINT_CORE_LLVM_H
#define ATTRLINT_CORE_LLVM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"

namespace attrlint {

using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::SmallVector;
using llvm::SmallVectorImpl;
using llvm::StringRef;
using llvm::Twine;

/// llvm::formatv, as a string.
template <typename... Ts>
std::string format(const char *Pattern, Ts &&...Values) {
  return llvm::formatv(Pattern, std::forward<Ts>(Values)...).str();
}

template <typename... Ts> Error failure(const char *Pattern, Ts &&...Values) {
  return llvm::createStringError(
      attrlint::format(Pattern, std::forward<Ts>(Values)...));
}

} // namespace attrlint

#endif // ATTRLINT_CORE_LLVM_H

//===- GnuVersion.h - Showing a project its own GCC's version -------------===//
//
// Clang claims to be GCC 4.2, which hides attributes behind version tests. But
// glibc's headers use what Clang lacks once they see a later version. So the
// project's files see the real version and no `__clang__`, and system headers
// see Clang.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_PROJECT_GNUVERSION_H
#define ATTRLINT_LIB_PROJECT_GNUVERSION_H

#include "Toolchain.h"
#include "clang/Lex/PPCallbacks.h"

namespace attrlint {

std::unique_ptr<clang::PPCallbacks> showGnuVersion(const Toolchain &Gcc,
                                                   clang::Preprocessor &PP);

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_GNUVERSION_H

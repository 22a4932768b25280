//===- Usage.h - Describing the command line ------------------------------===//
//
// The help, the man page and the completions all come from the parser's tables.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_TOOLS_ATTRLINT_USAGE_H
#define ATTRLINT_TOOLS_ATTRLINT_USAGE_H

#include "attrlint/Core/LLVM.h"

namespace attrlint {

void printHelp(llvm::raw_ostream &OS);
void printManPage(llvm::raw_ostream &OS);
/// Shell is bash, fish or zsh.
void printCompletion(StringRef Shell, llvm::raw_ostream &OS);

} // namespace attrlint

#endif // ATTRLINT_TOOLS_ATTRLINT_USAGE_H

//===- CompilerPolicy.h - Which compilers may be run ----------------------===//
//
// A database can name any program as its compiler, and checking a project must
// not run the project's code.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_PROJECT_COMPILERPOLICY_H
#define ATTRLINT_LIB_PROJECT_COMPILERPOLICY_H

#include "attrlint/Project/Database.h"
#include "llvm/Support/GlobPattern.h"

namespace attrlint {

enum class CompilerFamily : uint8_t { Clang, Gcc, Unknown };

/// Judges by the name alone: `arm-none-eabi-gcc-12`, `clang++-22`.
CompilerFamily familyOf(StringRef Compiler);

class CompilerPolicy {
public:
  /// AdmittedGlobs must outlive the policy.
  static Expected<CompilerPolicy> create(const Database &Project,
                                         ArrayRef<std::string> AdmittedGlobs);

  struct Program {
    std::string Path;
    /// The user named it with --query-driver.
    bool IsAdmitted = false;
  };

  /// The program to run, or an error that says why none may be.
  Expected<Program> locate(StringRef Compiler, StringRef Directory) const;

  bool isInProject(StringRef Path) const;

private:
  std::vector<std::string> Roots;
  std::vector<llvm::GlobPattern> Admitted;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_COMPILERPOLICY_H

//===- Translator.h - From any compiler's command to Clang's --------------===//

#ifndef ATTRLINT_LIB_PROJECT_TRANSLATOR_H
#define ATTRLINT_LIB_PROJECT_TRANSLATOR_H

#include "CommandLine.h"
#include "CompilerPolicy.h"
#include "Toolchain.h"
#include "attrlint/Core/Settings.h"
#include <mutex>
#include <set>
#include <variant>

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace attrlint {

/// Makes Clang read a file as the project's own compiler does.
struct Translation {
  /// Writes no file, prints nothing and loads no code.
  std::shared_ptr<clang::CompilerInvocation> Invocation;
  /// Null if the project's compiler is Clang.
  const Toolchain *Gcc = nullptr;
};

/// Remembers what compilers and Clang's driver have answered. Thread-safe.
class Translator {
public:
  Translator(CompilerPolicy Policy, ArrayRef<std::string> ExtraArguments)
      : Policy(std::move(Policy)), ExtraArguments(ExtraArguments) {}

  /// With the extra arguments of Config and of the user.
  Expected<CommandLine> lineOf(const Command &Entry,
                               const Settings &Config) const;
  Expected<Translation> translate(const Command &Entry, CommandLine Line);

private:
  /// Null if Clang needs no help with this command.
  Expected<const Toolchain *> toolchainFor(const CommandLine &Line,
                                           StringRef Directory);
  /// Whether Clang takes Option after Base.
  bool accepts(const Flag &Base, const Flag &Option, const Command &Entry);

  CompilerPolicy Policy;
  ArrayRef<std::string> ExtraArguments;

  std::mutex Lock;
  /// By program, language and flags: the answer, or why there is none.
  std::map<Flag, std::variant<Toolchain, std::string>> Toolchains;
  std::map<std::pair<Flag, Flag>, bool> Accepted;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_TRANSLATOR_H

//===- CommandSwitch.cpp - Going on with another compile command ----------===//

#include "CommandSwitch.h"
#include "Parser.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace attrlint {

/// This also replaces what Clang remembers of each search.
std::vector<OptionalFileEntryRef> CommandSwitch::searchAgain() {
  std::vector<OptionalFileEntryRef> Found;
  Found.reserve(Searched.size());
  for (const auto &[Name, IsAngled] : Searched)
    Found.push_back(Compiler.getPreprocessor().getHeaderSearchInfo().LookupFile(
        Name, {}, IsAngled, nullptr, nullptr, {}, nullptr, nullptr, nullptr,
        nullptr, nullptr, nullptr, /*SkipCache=*/true));
  return Found;
}

static std::string directiveFor(StringRef Option, bool Undefines) {
  if (Undefines)
    return format("#undef {0}\n", Option);
  auto [Name, Value] = Option.split('=');
  // The empty line is for a value that ends in a backslash.
  return format("#define {0} {1}\n\n", Name,
                Option.contains('=')
                    ? Value.take_front(Value.find_first_of("\r\n"))
                    : "1");
}

std::optional<std::string> CommandSwitch::switchTo(const Setup &How) {
  CompilerInvocation Wanted;
  readArguments(How, Wanted, Compiler.getDiagnosticClient());

  std::vector<OptionalFileEntryRef> Before = searchAgain();
  if (Compiler.getVirtualFileSystem().setCurrentWorkingDirectory(How.Directory))
    return std::nullopt;
  Compiler.getHeaderSearchOpts() = Wanted.getHeaderSearchOpts();
  ApplyHeaderSearchOptions(Compiler.getPreprocessor().getHeaderSearchInfo(),
                           Compiler.getHeaderSearchOpts(),
                           Compiler.getLangOpts(),
                           Compiler.getTarget().getTriple());
  if (searchAgain() != Before)
    return std::nullopt;

  std::string Directives;
  for (const auto &Macro : Wanted.getPreprocessorOpts().Macros)
    if (!llvm::is_contained(Compiler.getPreprocessorOpts().Macros, Macro))
      Directives += directiveFor(Macro.first, Macro.second);
  return Directives;
}

} // namespace attrlint

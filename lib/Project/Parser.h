//===- Parser.h - Parsing one file, with no side effects ------------------===//

#ifndef ATTRLINT_LIB_PROJECT_PARSER_H
#define ATTRLINT_LIB_PROJECT_PARSER_H

#include "Translator.h"
#include "attrlint/Engine/Engine.h"

namespace attrlint {

struct ParsedFile {
  Summary Facts;
  /// Clang's first few errors, each with its place.
  std::vector<std::string> Errors;
  unsigned ErrorCount = 0;
  /// Absolute, with links resolved.
  std::vector<std::string> FilesRead;
};

ParsedFile parseFile(const Command &Entry, const Translation &How,
                     const UnitOptions &Options, const UnsavedFiles &Unsaved);

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_PARSER_H

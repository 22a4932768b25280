//===- EditedFiles.h - Analyses files again after each edit ---------------===//

#ifndef ATTRLINT_PROJECT_EDITEDFILES_H
#define ATTRLINT_PROJECT_EDITEDFILES_H

#include "attrlint/Engine/Engine.h"
#include "attrlint/Project/Project.h"

namespace attrlint {

class Translator;

/// For one thread at a time, which needs clang::DesiredStackSize.
class EditedFiles {
public:
  /// Project tells which compilers may be run. Options must outlive the result.
  static Expected<std::unique_ptr<EditedFiles>>
  create(const Database &Project, const ProjectOptions &Options);
  ~EditedFiles();

  /// Entry need not be in the project. What can speed up its next analysis is
  /// kept, and used for as long as it holds.
  ProjectAnalysis analyze(const Command &Entry, const UnitOptions &Options,
                          const UnsavedFiles &Unsaved);
  /// Frees what is kept for File.
  void forget(StringRef File);

private:
  EditedFiles() = default;

  std::unique_ptr<Translator> Commands;
};

} // namespace attrlint

#endif // ATTRLINT_PROJECT_EDITEDFILES_H

//===- EditedFiles.h - Analyses files again after each edit ---------------===//

#ifndef ATTRLINT_PROJECT_EDITEDFILES_H
#define ATTRLINT_PROJECT_EDITEDFILES_H

#include "attrlint/Engine/Engine.h"
#include "attrlint/Project/Project.h"
#include <list>

namespace attrlint {

class Planner;

/// For one thread at a time.
class EditedFiles {
public:
  /// Project tells which compilers may be run. Options must outlive the result.
  static Expected<std::unique_ptr<EditedFiles>>
  create(const Database &Project, const ProjectOptions &Options);
  ~EditedFiles();

  /// Entry need not be in the project. The parse of what precedes an edit is
  /// kept, and used for as long as it holds.
  ProjectAnalysis analyze(const Command &Entry, const UnitOptions &Options,
                          const UnsavedFiles &Unsaved);
  /// Frees what is kept for File.
  void forget(StringRef File);

private:
  struct Editing;

  EditedFiles();
  Editing &editingOf(const Command &Entry);
  Error analyze(const Command &Entry, const UnitOptions &Options,
                std::map<std::string, std::string> Texts,
                ProjectAnalysis &Analysis);

  std::unique_ptr<Planner> Plans;
  /// The last to be analysed comes first.
  std::list<Editing> Recent;
};

} // namespace attrlint

#endif // ATTRLINT_PROJECT_EDITEDFILES_H

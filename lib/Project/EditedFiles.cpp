//===- EditedFiles.cpp - Analyses files again after each edit -------------===//

#include "attrlint/Project/EditedFiles.h"
#include "Planner.h"
#include "WorkerProcess.h"
#include "llvm/Support/MemoryBuffer.h"

namespace attrlint {

/// Each holds a parsed file's headers in memory.
constexpr size_t MostWorkers = 6;

struct EditedFiles::Editing {
  Command Entry;
  Job Last;
  WorkerProcess Worker;
};

EditedFiles::EditedFiles() = default;
EditedFiles::~EditedFiles() = default;

Expected<std::unique_ptr<EditedFiles>>
EditedFiles::create(const Database &Project, const ProjectOptions &Options) {
  std::unique_ptr<EditedFiles> Result(new EditedFiles);
  if (Error Problem = Planner::create(Project, Options).moveInto(Result->Plans))
    return Problem;
  return Result;
}

EditedFiles::Editing &EditedFiles::editingOf(const Command &Entry) {
  auto Found = llvm::find_if(
      Recent, [&](const Editing &Each) { return Each.Entry == Entry; });
  if (Found != Recent.end())
    Recent.splice(Recent.begin(), Recent, Found);
  else
    Recent.emplace_front().Entry = Entry;
  if (Recent.size() > MostWorkers)
    Recent.pop_back();
  return Recent.front();
}

Error EditedFiles::analyze(const Command &Entry, const UnitOptions &Options,
                           UnsavedTexts Texts, ProjectAnalysis &Analysis) {
  auto [Text, IsOnDisk] = Texts.try_emplace(Entry.File);
  if (IsOnDisk) {
    auto Content = llvm::MemoryBuffer::getFile(Entry.File);
    if (!Content)
      return llvm::errorCodeToError(Content.getError());
    Text->second = (*Content)->getBuffer();
  }
  Editing &Open = editingOf(Entry);
  Job &Edit = Open.Last;
  if (Error Problem = Plans->setUp(Entry, Options).moveInto(Edit.How))
    return Problem;
  if (const std::string &Before = Edit.Unsaved[Entry.File];
      !Edit.EditedAt || Before != Text->second)
    Edit.EditedAt = llvm::mismatch(Before, Text->second).first - Before.begin();
  Edit.Sources = {{Entry.File, Entry.FileAsGiven}};
  Edit.Unsaved = std::move(Texts);

  std::optional<Parsed> Result;
  if (Error Problem = Open.Worker.run(Edit, [&](size_t, Parsed Answered) {
        Result = std::move(Answered);
        return true;
      }))
    return Problem;
  Plans->add(Entry.File, Result ? &*Result : nullptr, Analysis);
  return Error::success();
}

ProjectAnalysis EditedFiles::analyze(const Command &Entry,
                                     const UnitOptions &Options,
                                     const UnsavedFiles &Unsaved) {
  ProjectAnalysis Analysis{Summary(Plans->root())};
  if (Error Problem = analyze(Entry, Options, textsOf(Unsaved), Analysis))
    Analysis.Failures.push_back({Entry.File, toString(std::move(Problem))});
  return Analysis;
}

void EditedFiles::forget(StringRef File) {
  Recent.remove_if(
      [&](const Editing &Each) { return Each.Entry.File == File; });
}

} // namespace attrlint

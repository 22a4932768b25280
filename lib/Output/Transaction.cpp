//===- Transaction.cpp - Changing every file or none ----------------------===//
//
// Each new text is written beside its file first. Only when all are on disk are
// they renamed into place, so a full disk or a kill never truncates a source.
// After a kill between two renames, the journal lets the next run do the rest.
//
//===----------------------------------------------------------------------===//

#include "Journal.h"
#include "attrlint/Core/Files.h"
#include "attrlint/Output/Fixes.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Path.h"

namespace attrlint {

using llvm::sys::path::parent_path;

namespace {

class Transaction {
public:
  explicit Transaction(Sources &Files) : Files(Files) {}

  Error add(const std::set<Edit> &Edits) {
    StringRef Old;
    if (Error Problem = textBefore(Edits, Files).moveInto(Old))
      return abandon(std::move(Problem));
    const SourceFile &File = *Edits.begin()->At.File;
    Texts.push_back({Old, applyEdits(Old, llvm::to_vector(Edits))});
    Log.Files.push_back({File.Path, File.Digest, digestOf(Texts.back().New)});
    return Error::success();
  }

  Error run() {
    FolderLocks Locks(Log.folders());
    HeldSignals Held;
    if (Error Problem = stage())
      return abandon(std::move(Problem));
    for (auto [Index, File] : llvm::enumerate(Log.Files))
      if (Error Problem = Log.install(File, Files))
        return rollBack(Index, std::move(Problem));
    Log.discard(Prepared);
    return Error::success();
  }

private:
  Error stage() {
    for (auto [File, Text] : llvm::zip_equal(Log.Files, Texts)) {
      if (std::string Folder = parent_path(File.Path).str();
          !Prepared.contains(Folder)) {
        if (Error Problem = Log.prepare(Folder))
          return cannotWrite(Files.displayPath(File.Path), std::move(Problem));
        Prepared.insert(Folder);
      }
      if (Error Problem = writeDraft(Log.draftOf(File), File.Path, Text.New))
        return cannotWrite(Files.displayPath(File.Path), std::move(Problem));
    }
    for (const Journal::Entry &File : Log.Files)
      if (Error Problem = File.checkUnchanged(Files))
        return Problem;
    if (Error Problem = Log.write())
      return cannotWrite(Files.displayPath(Log.path()), std::move(Problem));
    return Error::success();
  }

  /// The draft comes back first, so that the journal holds at every moment.
  Error restore(size_t Index) {
    const Journal::Entry &File = Log.Files[Index];
    if (!hasDigest(File.Path, File.After))
      return failure("it has been edited");
    if (Error Problem =
            writeDraft(Log.draftOf(File), File.Path, Texts[Index].New))
      return Problem;
    return writeFile(File.Path, Texts[Index].Old);
  }

  Error rollBack(size_t Installed, Error Cause) {
    for (size_t Index : llvm::reverse(llvm::seq(Installed)))
      if (Error Problem = restore(Index))
        return failure("{0}; '{1}' cannot be restored ({2}), so fixes are half "
                       "applied; remove the cause and run --fix again",
                       toString(std::move(Cause)),
                       Files.displayPath(Log.Files[Index].Path),
                       toString(std::move(Problem)));
    return abandon(std::move(Cause));
  }

  Error abandon(Error Cause) {
    if (!Prepared.empty())
      Log.discard(Prepared);
    return failure("{0}; no file was changed", toString(std::move(Cause)));
  }

  struct Rewrite {
    StringRef Old;
    std::string New;
  };

  Sources &Files;
  Journal Log;
  std::vector<Rewrite> Texts;
  Folders Prepared;
};

} // namespace

Error commit(const FixPlan &Plan, Sources &Files) {
  Transaction Changes(Files);
  for (const auto &[Path, Edits] : Plan.Edits)
    if (Error Problem = Changes.add(Edits))
      return Problem;
  return Plan.Edits.empty() ? Error::success() : Changes.run();
}

} // namespace attrlint

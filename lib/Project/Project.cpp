//===- Project.cpp - Analysing every file of a database -------------------===//

#include "attrlint/Project/Project.h"
#include "AssemblyFile.h"
#include "Parser.h"
#include "attrlint/Core/Text.h"
#include "attrlint/Project/EditedFiles.h"
#include "clang/Basic/Stack.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/thread.h"

namespace attrlint {

/// Long files go first, so that no core waits for one at the end.
static SmallVector<const Command *> longestFirst(ArrayRef<Command> Commands) {
  std::vector<std::pair<uint64_t, const Command *>> Sized;
  for (const Command &Entry : Commands) {
    llvm::sys::fs::file_status Status;
    bool IsMissing = bool(llvm::sys::fs::status(Entry.File, Status));
    Sized.emplace_back(IsMissing ? 0 : Status.getSize(), &Entry);
  }
  llvm::sort(Sized, std::greater<>());
  return llvm::to_vector(llvm::make_second_range(Sized));
}

static std::optional<FileFailure> analyzeFile(const Command &Entry,
                                              Translator &Commands,
                                              const UnitOptions &Options,
                                              const UnsavedFiles &Unsaved,
                                              ParsedFile &Parsed) {
  Expected<Translation> How = Commands.translate(Entry, *Options.Config);
  if (!How)
    return FileFailure{Entry.File, toString(How.takeError())};
  if (!llvm::CrashRecoveryContext().RunSafely(
          [&] { Parsed = parseFile(Entry, *How, Options, Unsaved); }))
    return FileFailure{Entry.File, "the analysis crashed"};
  if (Parsed.ErrorCount == 0)
    return std::nullopt;
  return FileFailure{Entry.File, counted(Parsed.ErrorCount, "compile error"),
                     std::move(Parsed.Errors)};
}

EditedFiles::~EditedFiles() = default;

Expected<std::unique_ptr<EditedFiles>>
EditedFiles::create(const Database &Project, const ProjectOptions &Options) {
  Expected<CompilerPolicy> Policy =
      CompilerPolicy::create(Project, Options.QueryDrivers);
  if (!Policy)
    return Policy.takeError();
  std::unique_ptr<EditedFiles> Result(new EditedFiles);
  Result->Commands =
      std::make_unique<Translator>(std::move(*Policy), Options.ExtraArguments);
  return Result;
}

ProjectAnalysis EditedFiles::analyze(const Command &Entry,
                                     const UnitOptions &Options,
                                     const UnsavedFiles &Unsaved) {
  ParsedFile Parsed;
  ProjectAnalysis Result;
  if (auto Failure = analyzeFile(Entry, *Commands, Options, Unsaved, Parsed))
    Result.Failures.push_back(std::move(*Failure));
  Result.Facts = std::move(Parsed.Facts);
  Result.FilesRead.insert_range(Parsed.FilesRead);
  return Result;
}

void EditedFiles::forget(StringRef) {}

Expected<ProjectAnalysis> analyzeProject(const Database &Project,
                                         SettingsProvider &Provider,
                                         const ProjectOptions &Options) {
  Expected<CompilerPolicy> Policy =
      CompilerPolicy::create(Project, Options.QueryDrivers);
  if (!Policy)
    return Policy.takeError();
  Translator Commands(std::move(*Policy), Options.ExtraArguments);

  SmallVector<const Command *> Queue = longestFirst(Project.Commands);
  std::vector<StringRef> Files;
  for (const Command *Entry : Queue)
    Files.emplace_back(Entry->File);
  Expected<std::vector<UnitOptions>> Plans =
      planUnits(Files, Provider, Options.Only);
  if (!Plans)
    return Plans.takeError();

  ProjectAnalysis Result;
  for (const Command &Entry :
       Options.Only ? ArrayRef<Command>() : ArrayRef(Project.Others)) {
    Expected<const Settings &> Config = Provider.forFile(Entry.File);
    if (!Config)
      return Config.takeError();
    Result.FilesRead.insert_range(
        readAssemblyFile(Entry, Commands, *Config, Result.Facts));
  }

  std::mutex Lock;
  size_t Started = 0, Done = 0;
  auto Work = [&] {
    clang::noteBottomOfStack();
    std::unique_lock Guard(Lock);
    while (Started < Queue.size() &&
           !(Options.IsCancelled && Options.IsCancelled())) {
      size_t Index = Started++;
      if (Options.OnProgress)
        Options.OnProgress(Done, Queue.size(), Files[Index]);
      Guard.unlock();
      ParsedFile Parsed;
      std::optional<FileFailure> Failure = analyzeFile(
          *Queue[Index], Commands, (*Plans)[Index], Options.Unsaved, Parsed);
      std::string Bytes = Parsed.Facts.encode("");
      Guard.lock();
      ++Done;
      Result.Facts.addEncoded(Bytes);
      Result.FilesRead.insert_range(Parsed.FilesRead);
      if (Failure)
        Result.Failures.push_back(std::move(*Failure));
    }
  };

  size_t Jobs = llvm::hardware_concurrency(Options.Jobs).compute_thread_count();
  std::vector<llvm::thread> Workers;
  while (Workers.size() < std::min(Jobs, Queue.size()))
    Workers.emplace_back(std::optional<unsigned>(clang::DesiredStackSize),
                         Work);
  for (llvm::thread &Worker : Workers)
    Worker.join();
  if (Options.OnProgress)
    Options.OnProgress(Done, Queue.size(), "");

  if (Done != Queue.size())
    return failure("cancelled");
  llvm::sort(Result.Failures);
  Result.Failures.erase(llvm::unique(Result.Failures), Result.Failures.end());
  return Result;
}

} // namespace attrlint

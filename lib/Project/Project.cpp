//===- Project.cpp - Analysing every file of a database -------------------===//

#include "attrlint/Project/Project.h"
#include "AssemblyFile.h"
#include "Batches.h"
#include "Cache.h"
#include "FileView.h"
#include "Planner.h"
#include "PreludePlan.h"
#include "Prologue.h"
#include "WorkerProcess.h"
#include "attrlint/Core/Paths.h"
#include "llvm/Support/ThreadPool.h"

namespace attrlint {
namespace {

class ProjectRun {
public:
  ProjectRun(Planner &Plans, const ProjectOptions &Options,
             std::string CacheFolder, size_t Total)
      : Plans(Plans), Options(Options), Unsaved(textsOf(Options.Unsaved)),
        Store(std::move(CacheFolder)), Files(Unsaved), Total(Total),
        Threads(llvm::hardware_concurrency(Options.Jobs)),
        Analysis{Summary(Plans.root())} {}

  /// Takes the result for Entry from the cache, or makes it a task.
  void add(const Command &Entry, const UnitOptions &Plan) {
    Threads.async([&] {
      if (Error Problem =
              isCancelled() ? Error::success() : lookUp(Entry, Plan))
        fail(Entry, toString(std::move(Problem)));
    });
  }
  void addOther(const Command &Entry, const Settings &Config) {
    Others.emplace_back(&Entry, &Config);
  }
  /// WillBeLinked says that the facts are to be linked as a whole program.
  Expected<ProjectAnalysis> finish(bool WillBeLinked);

private:
  bool isCancelled() const {
    return Options.IsCancelled && Options.IsCancelled();
  }
  Error lookUp(const Command &Entry, const UnitOptions &Plan);
  Error skim(Task &Missed) const;
  bool needsScout(ArrayRef<Task> Batch);
  Expected<Job> jobFor(ArrayRef<Task> Batch, bool IsPlain);
  void run(ArrayRef<Task> Batch, bool IsPlain, WorkerProcess &Worker);
  void readOther(const Command &Entry, const Settings &Config,
                 WorkerProcess &Worker);
  void take(const Task &Finished, const Parsed *Result);
  void fail(const Command &Entry, std::string Reason);
  void advance(StringRef File);
  void addConclusions();

  Planner &Plans;
  const ProjectOptions &Options;
  UnsavedTexts Unsaved;
  Cache Store;
  FileView Files;
  size_t Total, Done = 0;
  llvm::DefaultThreadPool Threads;

  std::mutex Lock;
  std::vector<Task> Tasks;
  std::vector<std::pair<const Command *, const Settings *>> Others;
  /// By family.
  std::map<uint64_t, PreludePlan> Preludes;
  /// The sum of the digests of each file's facts.
  uint64_t FactsDigest = 0;
  ProjectAnalysis Analysis;
};

} // namespace

void ProjectRun::advance(StringRef File) {
  ++Done;
  if (Options.OnProgress)
    Options.OnProgress(Done, Total, File);
}

void ProjectRun::fail(const Command &Entry, std::string Reason) {
  std::scoped_lock Guard(Lock);
  Analysis.Failures.push_back({Entry.File, std::move(Reason)});
  advance(Entry.File);
}

Error ProjectRun::skim(Task &Missed) const {
  const Command &Entry = *Missed.Entry;
  auto Text = Unsaved.find(Entry.File);
  auto Content = Text == Unsaved.end()
                     ? llvm::MemoryBuffer::getFile(Entry.File)
                     : llvm::MemoryBuffer::getMemBuffer(Text->second);
  if (!Content)
    return llvm::errorCodeToError(Content.getError());
  StringRef Bytes = (*Content)->getBuffer();
  Missed.Size = Bytes.size();
  if (Options.IsPlain)
    return Error::success();
  clang::LangOptions Language;
  Language.LineComment = true;
  for (const PrologueLine &Each : readPrologue(Bytes, Language).Lines)
    if (Each.Kind == PrologueLine::Include)
      Missed.Includes.emplace_back(Each.Name);
  return Error::success();
}

Error ProjectRun::lookUp(const Command &Entry, const UnitOptions &Plan) {
  Expected<Planner::Identified> Whole = Plans.identify(Entry, Plan);
  if (!Whole)
    return Whole.takeError();
  Task Missed{&Entry, &Plan, std::move(Whole->Identity)};
  Missed.CacheKey =
      Encoder().encode(Missed.Identity, Plans.withoutRoot(Entry.FileAsGiven));
  if (std::optional<Parsed> Earlier = Store.load(Missed.CacheKey)) {
    std::scoped_lock Guard(Lock);
    if (llvm::all_of(Earlier->Inputs, [&](const Input &Each) {
          return Files.holds(Each, Plans.root());
        })) {
      FactsDigest += digestOf(Earlier->Facts);
      Plans.add(Entry.File, &*Earlier, Analysis);
      advance(Entry.File);
      return Error::success();
    }
  }
  if (Error Problem = skim(Missed))
    return Problem;
  if (Whole->Line.isCxx()) {
    auto ForLibrary = Plans.identify(Entry, Plan, Extent::ForLibrary);
    if (!ForLibrary)
      return ForLibrary.takeError();
    Missed.Family = digestOf(ForLibrary->Identity);
  }
  std::scoped_lock Guard(Lock);
  Preludes[Missed.Family].addFile();
  Tasks.push_back(std::move(Missed));
  return Error::success();
}

void ProjectRun::take(const Task &Finished, const Parsed *Result) {
  auto IsUnsaved = [&](const Input &Each) {
    return Unsaved.contains(anchoredAt(Plans.root(), Each.target()));
  };
  std::string Problem;
  if (Result && Result->ErrorCount == 0 &&
      (Unsaved.empty() || llvm::none_of(Result->Inputs, IsUnsaved)))
    Problem = toString(Store.store(Finished.CacheKey, *Result));
  std::scoped_lock Guard(Lock);
  if (!Problem.empty())
    Analysis.CacheProblem = std::move(Problem);
  if (Result)
    FactsDigest += digestOf(Result->Facts);
  Plans.add(Finished.Entry->File, Result, Analysis);
  ++Analysis.ParsedCount;
  advance(Finished.Entry->File);
}

/// One file must show which library headers the others are likely to want.
bool ProjectRun::needsScout(ArrayRef<Task> Batch) {
  std::scoped_lock Guard(Lock);
  return Batch.size() > 1 && Batch.front().Family != 0 &&
         Preludes[Batch.front().Family].isEmpty();
}

Expected<Job> ProjectRun::jobFor(ArrayRef<Task> Batch, bool IsPlain) {
  const Task &First = Batch.front();
  Job Work{.Prelude = {First.Family},
           .IsOnlyFile = Tasks.size() <= Threads.getMaxConcurrency()};
  for (const Task &Each : Batch)
    Work.Sources.push_back({Each.Entry->File, Each.Entry->FileAsGiven});
  if (Error Problem = Plans.setUp(*First.Entry, *First.Plan).moveInto(Work.How))
    return Problem;
  Work.How.IsPlain = IsPlain;
  if (std::scoped_lock Guard(Lock); !IsPlain)
    Work.Prelude.Headers = Preludes[First.Family].forJob(
        First.Identity, Batch.size(), Threads.getMaxConcurrency());
  if (!Work.Prelude.Headers.empty())
    if (Error Problem =
            Plans.setUp(*First.Entry, *First.Plan, Extent::ForLibrary)
                .moveInto(Work.Prelude.How))
      return Problem;
  return Work;
}

void ProjectRun::run(ArrayRef<Task> Batch, bool IsPlain,
                     WorkerProcess &Worker) {
  if (needsScout(Batch)) {
    run(Batch.take_front(), IsPlain, Worker);
    Batch = Batch.drop_front();
  }
  Job Work;
  std::vector<bool> IsAnswered(Batch.size());
  Error Problem = jobFor(Batch, IsPlain).moveInto(Work);
  if (!Problem)
    Problem = Worker.run(Work, [&](size_t Index, const Parsed &Result) {
      IsAnswered[Index] = true;
      take(Batch[Index], &Result);
      std::scoped_lock Guard(Lock);
      Analysis.RetriedCount += size_t(IsPlain && !Options.IsPlain);
      Preludes[Work.Prelude.Family].learn(Batch.front().Identity, Result,
                                          !Work.Prelude.Headers.empty());
      return !isCancelled();
    });
  std::vector<Task> Innocent;
  Problem = handleErrors(std::move(Problem), [&](const Runaway &Stopped) {
    if (!Stopped.Culprit)
      return;
    fail(*Batch[*Stopped.Culprit].Entry, Stopped.Cause);
    for (auto [Index, Each] : llvm::enumerate(Batch))
      if (!IsAnswered[Index] && Index != Stopped.Culprit)
        Innocent.push_back(Each);
    IsAnswered.assign(Batch.size(), true);
  });
  if (!Innocent.empty() && !isCancelled())
    run(Innocent, IsPlain, Worker);
  std::string Reason = toString(std::move(Problem));
  for (auto [Index, Each] : llvm::enumerate(Batch)) {
    if (IsAnswered[Index] || isCancelled())
      continue;
    if (!Reason.empty())
      fail(*Each.Entry, Reason);
    else if (IsPlain)
      take(Each, nullptr);
    else // Another file may have crashed the worker, or a shortcut.
      run(Each, /*IsPlain=*/true, Worker);
  }
}

void ProjectRun::readOther(const Command &Entry, const Settings &Config,
                           WorkerProcess &Worker) {
  Parsed Result = unreadAssemblyFile(Entry.File, Plans.root());
  if (std::optional<Job> Work = Plans.jobForAssembly(Entry, Config))
    consumeError(Worker.run(*Work, [&](size_t, Parsed Read) {
      Result = std::move(Read);
      return true;
    }));
  std::scoped_lock Guard(Lock);
  FactsDigest += digestOf(Result.Facts);
  Plans.add(Entry.File, &Result, Analysis);
}

/// Linking takes most of a run in which nothing has changed.
void ProjectRun::addConclusions() {
  std::string Key = Encoder().encode(FactsDigest);
  std::optional<Parsed> Result = Store.load(Key);
  if (!Result) {
    Summary Drawn;
    Drawn.add(conclude(Analysis.Facts, Coverage::Whole));
    Result = {Drawn.encode(Plans.root())};
    consumeError(Store.store(Key, *Result));
  }
  Analysis.Facts.addEncoded(Result->Facts);
}

Expected<ProjectAnalysis> ProjectRun::finish(bool WillBeLinked) {
  Threads.wait();
  Files = FileView();
  std::vector<ArrayRef<Task>> Batches =
      formBatches(Tasks, 2 * Threads.getMaxConcurrency());
  std::atomic<size_t> Started = 0;
  size_t Jobs = Batches.size() + Others.size();
  for (size_t Count = std::min<size_t>(Threads.getMaxConcurrency(), Jobs);
       Count != 0; --Count)
    Threads.async([&] {
      WorkerProcess Worker(Unsaved);
      for (size_t Next = Started++; Next < Jobs && !isCancelled();
           Next = Started++) {
        if (Next < Batches.size()) {
          run(Batches[Next], Options.IsPlain, Worker);
        } else {
          auto [Entry, Config] = Others[Next - Batches.size()];
          readOther(*Entry, *Config, Worker);
        }
      }
    });
  Threads.wait();
  if (Done != Total || isCancelled()) {
    if (Options.OnProgress)
      Options.OnProgress(Total, Total, "");
    return failure("cancelled");
  }
  if (WillBeLinked && Analysis.Failures.empty())
    addConclusions();
  llvm::sort(Analysis.Failures);
  Analysis.Failures.erase(llvm::unique(Analysis.Failures),
                          Analysis.Failures.end());
  return std::move(Analysis);
}

static std::string cacheFolderOf(const Database &Project,
                                 const ProjectOptions &Options) {
  if (Options.IgnoresCache)
    return "";
  if (!Options.CacheFolder.empty() || Project.Folder.empty())
    return Options.CacheFolder;
  return Project.Folder + "/.cache/attrlint";
}

Expected<ProjectAnalysis> analyzeProject(const Database &Project,
                                         SettingsProvider &Provider,
                                         const ProjectOptions &Options) {
  if (Error Problem = Limits::fromEnvironment().takeError())
    return Problem;
  Expected<std::unique_ptr<Planner>> Plans = Planner::create(Project, Options);
  if (!Plans)
    return Plans.takeError();
  auto Files = llvm::map_to_vector(
      Project.Commands,
      [](const Command &Entry) -> StringRef { return Entry.File; });
  auto Units = planUnits(Files, Provider, Options.Only);
  if (!Units)
    return Units.takeError();

  std::vector<size_t> Chosen;
  for (size_t Index = Options.Shard; Index < Files.size();
       Index += Options.Shards)
    Chosen.push_back(Index);
  ProjectRun Run(**Plans, Options, cacheFolderOf(Project, Options),
                 Chosen.size());
  if (!Options.Only && Options.Shards == 1) {
    for (const Command &Entry : Project.Others) {
      Expected<const Settings &> Config = Provider.forFile(Entry.File);
      if (!Config)
        return Config.takeError();
      Run.addOther(Entry, *Config);
    }
  }
  if (Options.OnProgress)
    Options.OnProgress(0, Chosen.size(), "");
  for (size_t Index : Chosen)
    Run.add(Project.Commands[Index], (*Units)[Index]);
  return Run.finish(!Options.Only && Options.Shards == 1 &&
                    Options.Unsaved.empty() && !Options.IgnoresCache &&
                    !Project.Folder.empty());
}

} // namespace attrlint

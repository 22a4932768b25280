//===- Planner.cpp - From a compile command to a worker's job -------------===//

#include "Planner.h"
#include "attrlint/Core/Paths.h"
#include "attrlint/Core/Text.h"
#include "clang/Basic/TargetOptions.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "llvm/ADT/StringExtras.h"

namespace attrlint {

Expected<std::unique_ptr<Planner>>
Planner::create(const Database &Project, const ProjectOptions &Options) {
  Expected<CompilerPolicy> Policy =
      CompilerPolicy::create(Project, Options.QueryDrivers);
  if (!Policy)
    return Policy.takeError();
  StringRef Root = Project.Commands.empty()
                       ? StringRef()
                       : Project.Commands.front().Directory;
  for (const Command &Entry : Project.Commands)
    Root = commonFolder(commonFolder(Root, Entry.Directory), Entry.File);
  return std::unique_ptr<Planner>(new Planner(
      std::move(*Policy), Options, Root.size() > 1 ? Root.str() : ""));
}

std::string Planner::withoutRoot(StringRef Word) const {
  StringRef Option = Word.take_until([](char C) { return C == '/'; }),
            Rest = Word.drop_front(Option.size());
  // -ffile-prefix-map has the root before a `=`.
  if (Root.empty() || !Rest.consume_front(Root) ||
      !(Rest.empty() || Rest.front() == '/' || Rest.front() == '='))
    return Word.str();
  return (Option + Twine('\0') + Rest).str();
}

void Planner::removeRoot(std::vector<Flag> &Flags) const {
  // The value of a macro is part of the program.
  for (Flag &Option : Flags)
    if (!StringRef(Option.front()).starts_with("-D"))
      for (std::string &Word : Option)
        Word = withoutRoot(Word);
}

static bool isForPreprocessor(const Flag &Option) {
  StringRef Name = Option.front();
  return Name.starts_with("-D") || Name.starts_with("-U") ||
         Name.starts_with("-I") || Name.starts_with("-iquote") ||
         Name.starts_with("-isystem") || Name.starts_with("-include");
}

static std::vector<unsigned> indicesOf(ArrayRef<const Check *> Checks) {
  std::vector<unsigned> Indices;
  std::vector<const Check *> All = allInspections();
  for (const Check *Each : Checks)
    Indices.push_back(llvm::find(All, Each) - All.begin());
  return Indices;
}

Expected<uint64_t> Planner::dialectOf(const Command &Entry, CommandLine Line,
                                      const UnitOptions &Plan) {
  llvm::erase_if(Line.Flags, isForPreprocessor);
  std::scoped_lock Guard(Lock);
  uint64_t &Toolchain = Toolchains[{Entry.Directory, Line}];
  if (Toolchain == 0) {
    Expected<Translation> How = Commands.translate(Entry, Line);
    if (!How)
      return How.takeError();
    std::vector<std::string> Folders;
    for (const auto &Each : How->Invocation->getHeaderSearchOpts().UserEntries)
      Folders.push_back(withoutRoot(Each.Path));
    const clang::TargetOptions &Target = How->Invocation->getTargetOpts();
    Toolchain = digestOf(Encoder().encode(
        Folders, Target.Triple, Target.CPU, Target.FeaturesAsWritten,
        How->Gcc ? How->Gcc->Macros : decltype(How->Gcc->Macros)()));
  }

  CheckOptions Chosen = *Plan.Config;
  for (std::string &Path : Chosen.PublicAbiPaths)
    Path = withoutRoot(Path);
  removeRoot(Line.Flags);
  return digestOf(Encoder().encode(Toolchain, Line.Language, Line.Flags, Chosen,
                                   indicesOf(Plan.Checks), Options.IsPlain));
}

/// The library reads NDEBUG, and macros with reserved names.
static bool isProjectsOwn(const Flag &Option) {
  std::string Joined = llvm::join(Option, "");
  StringRef Text = Joined;
  if (Text.consume_front("-D") || Text.consume_front("-U"))
    return !Text.starts_with("_") && !Text.starts_with("NDEBUG");
  return !Text.starts_with("-include") && isForPreprocessor(Option);
}

/// Whether it can have a file read, which may need the other options.
static bool mayReadFile(const Flag &Option) {
  StringRef Name = Option.front();
  return !isProjectsOwn(Option) &&
         (Name.starts_with("-i") || Name.starts_with("--include") ||
          Name.starts_with("-X") || Name.starts_with("-Wp"));
}

Expected<Planner::Identified>
Planner::identify(const Command &Entry, const UnitOptions &Plan, Extent Part) {
  Identified Result;
  CommandLine &Line = Result.Line;
  if (Error Problem = Commands.lineOf(Entry, *Plan.Config).moveInto(Line))
    return Problem;
  if (Error Problem = dialectOf(Entry, Line, Plan).moveInto(Result.Dialect))
    return Problem;
  StringRef Folder = Entry.Directory;
  if (Part == Extent::ForLibrary && llvm::none_of(Line.Flags, mayReadFile)) {
    llvm::erase_if(Line.Flags, isProjectsOwn);
    Folder = Line.Sysroot;
  }
  std::vector<Flag> Flags = Line.Flags;
  removeRoot(Flags);
  Result.Identity =
      Encoder().encode(Result.Dialect, withoutRoot(Folder), Flags);
  return Result;
}

Error Planner::addArguments(const Command &Entry, const CommandLine &Line,
                            Setup &How) {
  Expected<Translation> ForClang = Commands.translate(Entry, Line);
  if (!ForClang)
    return ForClang.takeError();
  How.Arguments = ForClang->Invocation->getCC1CommandLine();
  if (ForClang->Gcc)
    How.Gcc = *ForClang->Gcc;
  return Error::success();
}

std::optional<Job> Planner::jobForAssembly(const Command &Entry,
                                           const Settings &Config) {
  std::optional<CommandLine> Line =
      llvm::expectedToOptional(Commands.lineOf(Entry, Config));
  if (!Line || !StringRef(Line->Language).starts_with("assembler"))
    return std::nullopt;
  bool IsPreprocessed = Line->Language != "assembler";
  Job Work{.How = {.Directory = Entry.Directory, .Root = Root},
           .Sources = {{Entry.File, Entry.FileAsGiven}},
           .Assembler = AssemblerSetup{IsPreprocessed, Line->AssemblerFolders}};
  if (IsPreprocessed && llvm::errorToBool(addArguments(Entry, *Line, Work.How)))
    return std::nullopt;
  return Work;
}

Expected<Setup> Planner::setUp(const Command &Entry, const UnitOptions &Plan,
                               Extent Part) {
  Expected<Identified> Read = identify(Entry, Plan, Part);
  if (!Read)
    return Read.takeError();
  {
    std::scoped_lock Guard(Lock);
    for (const auto &[Known, How] : Setups)
      if (Known == Read->Identity)
        return How;
  }
  Setup How{.Directory = Entry.Directory,
            .Options = *Plan.Config,
            .Checks = indicesOf(Plan.Checks),
            .Dialect = Read->Dialect,
            .Root = Root,
            .IsPlain = Options.IsPlain};
  if (Error Problem = addArguments(Entry, Read->Line, How))
    return Problem;
  std::scoped_lock Guard(Lock);
  constexpr size_t MostKept = 16;
  Setups.emplace_front(std::move(Read->Identity), How);
  if (Setups.size() > MostKept)
    Setups.pop_back();
  return How;
}

void Planner::add(StringRef File, const Parsed *Result,
                  ProjectAnalysis &Analysis) const {
  if (!Result)
    return Analysis.Failures.push_back({File.str(), "the analysis crashed"});
  Analysis.Facts.addEncoded(Result->Facts);
  for (const Input &Each : Result->Inputs)
    if (Each.Kind == Input::File)
      Analysis.FilesRead.insert(anchoredAt(Root, Each.target()));
  if (Result->ErrorCount != 0)
    Analysis.Failures.push_back({File.str(),
                                 counted(Result->ErrorCount, "compile error"),
                                 Result->Errors});
}

UnsavedTexts textsOf(const UnsavedFiles &Unsaved) {
  UnsavedTexts Texts;
  for (const auto &[Path, Text] : Unsaved)
    Texts.emplace(Path, *Text);
  return Texts;
}

} // namespace attrlint

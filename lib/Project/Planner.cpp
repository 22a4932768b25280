//===- Planner.cpp - From a compile command to a worker's job -------------===//

#include "Planner.h"
#include "attrlint/Core/Paths.h"
#include "attrlint/Core/Text.h"
#include "clang/Basic/TargetOptions.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/HeaderSearchOptions.h"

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

Expected<std::string> Planner::identify(const Command &Entry,
                                        const UnitOptions &Plan) {
  Expected<CommandLine> Line = Commands.lineOf(Entry, *Plan.Config);
  if (!Line)
    return Line.takeError();
  Expected<uint64_t> Dialect = dialectOf(Entry, *Line, Plan);
  if (!Dialect)
    return Dialect.takeError();
  removeRoot(Line->Flags);
  return Encoder().encode(*Dialect, withoutRoot(Entry.Directory), Line->Flags);
}

Expected<Setup> Planner::setUp(const Command &Entry, const UnitOptions &Plan) {
  Expected<std::string> Identity = identify(Entry, Plan);
  if (!Identity)
    return Identity.takeError();
  {
    std::scoped_lock Guard(Lock);
    for (const auto &[Known, How] : Setups)
      if (Known == *Identity)
        return How;
  }
  Expected<Setup> How = askDriver(Entry, Plan);
  std::scoped_lock Guard(Lock);
  constexpr size_t MostKept = 16;
  if (How)
    Setups.emplace_front(std::move(*Identity), *How);
  if (Setups.size() > MostKept)
    Setups.pop_back();
  return How;
}

Expected<Setup> Planner::askDriver(const Command &Entry,
                                   const UnitOptions &Plan) {
  Expected<CommandLine> Line = Commands.lineOf(Entry, *Plan.Config);
  if (!Line)
    return Line.takeError();
  Expected<Translation> How = Commands.translate(Entry, *Line);
  if (!How)
    return How.takeError();
  Expected<uint64_t> Dialect = dialectOf(Entry, *Line, Plan);
  if (!Dialect)
    return Dialect.takeError();
  return Setup{Entry.Directory,
               How->Invocation->getCC1CommandLine(),
               How->Gcc ? std::optional(*How->Gcc) : std::nullopt,
               *Plan.Config,
               indicesOf(Plan.Checks),
               *Dialect,
               Root,
               Options.IsPlain};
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

//===- Translator.cpp - From any compiler's command to Clang's ------------===//
//
// Clang's ABI is not GCC's. On a Cortex-M, GCC makes enums short and uint32_t
// a long, and Clang does neither. Wrong layouts mean wrong findings, so GCC is
// asked, and Clang is told to follow its answer.
//
//===----------------------------------------------------------------------===//

#include "Translator.h"
#include "attrlint/Analysis/BuildMarkers.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Driver/ToolChain.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Options/OptionUtils.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/PCHContainerOperations.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace attrlint {

using Invocation = std::shared_ptr<clang::CompilerInvocation>;

static std::string defaultStandard(const Toolchain &Gcc, bool IsCxx) {
  unsigned Date = 0;
  if (Gcc.macro(IsCxx ? "__cplusplus" : "__STDC_VERSION__")
          .rtrim('L')
          .getAsInteger(10, Date))
    return "-std=gnu89";
  using Standards = std::initializer_list<std::pair<unsigned, const char *>>;
  const Standards C = {{199901, "99"}, {201112, "11"}, {201710, "17"}};
  const Standards Cxx = {{199711, "98"},
                         {201103, "11"},
                         {201402, "14"},
                         {201703, "17"},
                         {202002, "20"}};
  const char *Prefix = IsCxx ? "-std=gnu++" : "-std=gnu";
  for (auto [Published, Year] : IsCxx ? Cxx : C)
    if (Date <= Published)
      return format("{0}{1}", Prefix, Year);
  return format("{0}23", Prefix);
}

/// These go before the project's flags, which may override them.
static void addAbiFlags(const Toolchain &Gcc, bool IsCxx, Flag &Flags) {
  Flags.push_back("--target=" + Gcc.Target);
  Flags.push_back(defaultStandard(Gcc, IsCxx));
  if (Gcc.macro("__ARM_SIZEOF_MINIMAL_ENUM") == "1")
    Flags.emplace_back("-fshort-enums");
  Flags.emplace_back(Gcc.macro("__CHAR_UNSIGNED__").empty()
                         ? "-fsigned-char"
                         : "-funsigned-char");
  llvm::Regex IntegerFamily("^__U?INT(8|16|32|64|_LEAST[0-9]+|_FAST[0-9]+|PTR|"
                            "MAX)_(TYPE__|MAX__|WIDTH__|C\\(.*)$");
  for (const auto &[Name, Value] : Gcc.Macros) {
    if (StringRef(Name).contains("INT") && IntegerFamily.match(Name)) {
      Flags.push_back("-U" + Name.substr(0, Name.find('(')));
      Flags.push_back(format("-D{0}={1}", Name, Value));
    }
  }
}

/// Clang's flag of that name gives other layouts.
static void replacePackStruct(std::vector<Flag> &Flags) {
  bool Packs = false;
  for (const Flag &Option : Flags)
    if (Option.front() == "-fpack-struct" ||
        Option.front() == "-fno-pack-struct")
      Packs = Option.front() == "-fpack-struct";
  llvm::erase(Flags, Flag{"-fpack-struct"});
  if (Packs)
    Flags.push_back({"-D" + PacksAllMarker.str()});
}

/// These go after the project's flags, whose folders are searched first.
static Flag includeFlags(const Toolchain &Gcc) {
  Flag Flags{"-nostdinc"};
  for (const std::string &Folder : Gcc.IncludeFolders)
    llvm::append_values(Flags, "-isystem",
                        Folder.empty()
                            ? clang::GetResourcesPath(ATTRLINT_CLANG_PATH) +
                                  "/include"
                            : Folder);
  return Flags;
}

/// The headers of GCC's run-time libraries, which Clang's folder lacks. GCC's
/// whole folder cannot be searched: Clang's stdatomic.h would defer to it.
static void lendHeaders(const Toolchain &Gcc,
                        clang::CompilerInvocation &Invocation) {
  for (StringRef Name :
       {"omp.h", "openacc.h", "quadmath.h", "gcov.h", "backtrace.h"}) {
    std::string Theirs = format("{0}/{1}", Gcc.OwnHeaders, Name);
    std::string Ours = format(
        "{0}/include/{1}", Invocation.getHeaderSearchOpts().ResourceDir, Name);
    if (llvm::sys::fs::exists(Theirs) && !llvm::sys::fs::exists(Ours))
      Invocation.getPreprocessorOpts().addRemappedFile(Ours, Theirs);
  }
}

static Error compareSizes(const Toolchain &Gcc, const clang::TargetInfo &Ours) {
  for (auto [Macro, Bits] :
       {std::pair<const char *, uint64_t>{"__SIZEOF_INT__", Ours.getIntWidth()},
        {"__SIZEOF_LONG__", Ours.getLongWidth()},
        {"__SIZEOF_POINTER__", Ours.getPointerWidth(clang::LangAS::Default)}}) {
    StringRef Theirs = Gcc.macro(Macro);
    if (!Theirs.empty() && Theirs != std::to_string(Bits / 8))
      return failure("Clang cannot match this ABI of '{0}': {1} is {2} in GCC "
                     "and {3} in Clang",
                     Gcc.Target, Macro, Theirs, Bits / 8);
  }
  return Error::success();
}

/// Removes all that would write a file, print, or load code.
static void disarm(clang::CompilerInvocation &Invocation) {
  clang::FrontendOptions &Frontend = Invocation.getFrontendOpts();
  Frontend.DisableFree = false;
  Frontend.ShowStats = false;
  Frontend.Plugins.clear();
  Frontend.AddPluginActions.clear();
  Frontend.OutputFile.clear();
  Frontend.StatsFile.clear();
  Invocation.getDependencyOutputOpts() = clang::DependencyOutputOptions();
  Invocation.getLangOpts().ImplicitModules = false;

  clang::DiagnosticOptions &Diagnostics = Invocation.getDiagnosticOpts();
  Diagnostics.DiagnosticLogFile.clear();
  Diagnostics.DiagnosticSerializationFile.clear();
  Diagnostics.VerifyDiagnostics = false;
  Diagnostics.ShowCarets = false;
  Diagnostics.ErrorLimit = 0;
  // Guessing at typos is slow, and would put words in the author's mouth.
  Invocation.getLangOpts().SpellChecking = false;
}

/// The build's precompiled header may be stale or another compiler's, and hides
/// the attributes as written. So the header that it was made from is read.
static void replacePrecompiledHeader(
    clang::PreprocessorOptions &Options,
    llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files) {
  std::string Binary = std::exchange(Options.ImplicitPCHInclude, {});
  if (Binary.empty())
    return;
  // The driver itself turns `-include a.h` into a.h.pch, if that exists.
  std::string Header = StringRef(Binary).rsplit('.').first.str();
  if (!llvm::sys::path::has_extension(Header) || !Files->exists(Header)) {
    clang::FileManager Manager({}, Files);
    clang::DiagnosticOptions Quiet;
    clang::DiagnosticsEngine Diags(clang::DiagnosticIDs::create(), Quiet,
                                   new clang::IgnoringDiagConsumer);
    Header = clang::ASTReader::getOriginalSourceFile(
        Binary, Manager, clang::RawPCHContainerReader(), Diags);
  }
  // CMake names the header too.
  if (!Header.empty() && llvm::none_of(Options.Includes, [&](StringRef Other) {
        llvm::ErrorOr<bool> IsSame = Files->equivalent(Header, Other);
        return IsSame && *IsSame;
      }))
    Options.Includes.insert(Options.Includes.begin(), Header);
}

/// Asks Clang's driver, and the target, to take Flags.
static Expected<Invocation> runDriver(const Flag &Flags, const Command &Entry,
                                      const Toolchain *Gcc = nullptr) {
  SmallVector<const char *, 256> Words{ATTRLINT_CLANG_PATH};
  for (const std::string &Word : Flags)
    Words.push_back(Word.c_str());
  // The driver would run the program that the command names there, to look for
  // graphics cards. The last such flag wins.
  Words.push_back("--offload-arch-tool=/dev/null");
  // GCC only warns about much that Clang makes an error by default.
  Words.append({"-w", "-Wno-everything", "--", Entry.FileAsGiven.c_str()});

  clang::DiagnosticOptions Options;
  clang::TextDiagnosticBuffer Messages;
  auto Diags = llvm::makeIntrusiveRefCnt<clang::DiagnosticsEngine>(
      clang::DiagnosticIDs::create(), Options, &Messages, false);
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files =
      llvm::vfs::createPhysicalFileSystem();
  if (std::error_code Problem =
          Files->setCurrentWorkingDirectory(Entry.Directory))
    return failure("cannot enter the folder '{0}': {1}", Entry.Directory,
                   Problem.message());

  Invocation Result = clang::createInvocation(Words, {Diags, Files});
  llvm::IntrusiveRefCntPtr<clang::TargetInfo> Target;
  clang::TargetOptions TargetOptions;
  if (Result && !Diags->hasErrorOccurred()) {
    TargetOptions = Result->getTargetOpts();
    Target = clang::TargetInfo::CreateTargetInfo(*Diags, TargetOptions);
  }
  if (Messages.err_begin() != Messages.err_end())
    return failure("{0}", Messages.err_begin()->second);
  if (!Target)
    return failure("Clang cannot make sense of the compile command");
  disarm(*Result);
  replacePrecompiledHeader(Result->getPreprocessorOpts(), Files);
  if (!Gcc)
    return Result;
  if (Error Problem = compareSizes(*Gcc, *Target))
    return Problem;
  lendHeaders(*Gcc, *Result);
  return Result;
}

bool Translator::accepts(const Flag &Base, const Flag &Option,
                         const Command &Entry) {
  std::scoped_lock Guard(Lock);
  auto [Known, IsNew] = Accepted.try_emplace({Base, Option});
  if (IsNew) {
    Flag Flags = Base;
    llvm::append_range(Flags, Option);
    Known->second = !llvm::errorToBool(runDriver(Flags, Entry).takeError());
  }
  return Known->second;
}

Expected<const Toolchain *> Translator::toolchainFor(const CommandLine &Line,
                                                     StringRef Directory) {
  if (familyOf(Line.Compiler) == CompilerFamily::Clang || Line.NamesTarget)
    return nullptr;
  Expected<CompilerPolicy::Program> Program =
      Policy.locate(Line.Compiler, Directory);
  if (!Program)
    return Program.takeError();

  Flag Flags = Line.ToolchainFlags;
  if (!Line.Sysroot.empty()) {
    // GCC finds specs in the sysroot, and specs can name programs.
    if (Policy.isInProject(Line.Sysroot) && !Program->IsAdmitted)
      llvm::erase_if(Flags, [](StringRef F) { return F.contains("-specs="); });
    Flags.push_back("--sysroot=" + Line.Sysroot);
  }
  Flag Key = Flags;
  llvm::append_values(Key, Program->Path, Line.isCxx() ? "c++" : "c");

  std::scoped_lock Guard(Lock);
  auto [Known, IsNew] = Toolchains.try_emplace(std::move(Key));
  if (IsNew)
    if (Error Problem = queryToolchain(Program->Path, Line.isCxx(), Flags)
                            .moveInto(Known->second))
      Known->second = toString(std::move(Problem));
  if (const auto *Problem = std::get_if<std::string>(&Known->second))
    return failure("{0}", *Problem);
  return &std::get<Toolchain>(Known->second);
}

/// Options that stay even if Clang rejects them: to drop one would change the
/// target or the source unnoticed.
static bool isEssential(StringRef Option) {
  return Option.starts_with("--target") || Option.starts_with("-target") ||
         Option.starts_with("-I") || Option.starts_with("-D") ||
         Option.starts_with("-std=") || Option.starts_with("-X");
}

Expected<CommandLine> Translator::lineOf(const Command &Entry,
                                         const Settings &Config) const {
  std::vector<std::string> Extra = Config.ExtraArguments;
  llvm::append_range(Extra, ExtraArguments);
  return parseCommandLine(Entry, Extra);
}

Expected<Translation> Translator::translate(const Command &Entry,
                                            CommandLine Line) {
  Translation Result;
  if (Error Problem = toolchainFor(Line, Entry.Directory).moveInto(Result.Gcc))
    return Problem;

  Flag Base{"-x", Line.Language};
  if (Result.Gcc) {
    addAbiFlags(*Result.Gcc, Line.isCxx(), Base);
    Line.Flags.push_back(includeFlags(*Result.Gcc));
    if (Result.Gcc->macro("__clang__").empty())
      replacePackStruct(Line.Flags);
    // GCC knows more cores than Clang, and has another default.
    if (!Result.Gcc->macro("__arm__").empty() &&
        !Result.Gcc->Architecture.empty())
      Line.Flags.insert(Line.Flags.begin(),
                        {"-march=" + Result.Gcc->Architecture});
  } else if (auto Name =
                 clang::driver::ToolChain::getTargetAndModeFromProgramName(
                     Line.Compiler);
             !Name.TargetPrefix.empty() &&
             llvm::Triple(Name.TargetPrefix).getArch() !=
                 llvm::Triple::UnknownArch) {
    Base.push_back("--target=" + Name.TargetPrefix);
  }

  auto Attempt = [&] {
    Flag Flags = Base;
    for (const Flag &Option : Line.Flags)
      llvm::append_range(Flags, Option);
    return runDriver(Flags, Entry, Result.Gcc).moveInto(Result.Invocation);
  };
  if (!llvm::errorToBool(Attempt()))
    return Result;

  // Vendors' compilers have flags that no list knows, so the driver is asked
  // about each, given those that it has taken.
  Flag Taken = Base;
  for (const Flag &Option : Line.Flags)
    if (StringRef(Option.front()).contains("-target"))
      llvm::append_range(Taken, Option);
  llvm::erase_if(Line.Flags, [&](const Flag &Option) {
    if (isEssential(Option.front()))
      return false;
    if (!accepts(Taken, Option, Entry))
      return true;
    if (StringRef(Option.front()).starts_with("-m"))
      llvm::append_range(Taken, Option);
    return false;
  });
  if (Error Problem = Attempt())
    return Problem;
  return Result;
}

} // namespace attrlint

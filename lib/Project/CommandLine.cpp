//===- CommandLine.cpp - Taking a compile command apart -------------------===//

#include "CommandLine.h"
#include "CompilerPolicy.h"
#include "attrlint/Analysis/BuildMarkers.h"
#include "attrlint/Core/Text.h"
#include "clang/Driver/Types.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"

namespace attrlint {

namespace path = llvm::sys::path;
namespace types = clang::driver::types;
using namespace clang::options;
using llvm::opt::Arg;

/// How many of the first words only serve to run the rest.
static size_t launcherLength(ArrayRef<std::string> Words) {
  StringRef Name = path::filename(Words.front());
  auto IsOption = [&](size_t Index) {
    return Index < Words.size() && StringRef(Words[Index]).starts_with("-");
  };
  // The database names that folder too.
  if (Name == "cd")
    return Words.size() > 2 && Words[2] == "&&" ? 3 : 0;
  if (isOneOf(Name, {"sh", "bash", "dash"}))
    return Words.size() > 1 && StringRef(Words[1]).ends_with("libtool") ? 1 : 0;
  if (isOneOf(Name, {"env", "nice", "time"}) || Name.ends_with("libtool")) {
    size_t Length = 1;
    while (IsOption(Length))
      Length += isOneOf(Words[Length], {"-u", "-n", "--tag", "--mode"}) ? 2 : 1;
    return Length;
  }
  // Before an option, these stand for the compiler itself.
  return !IsOption(1) &&
                 (isOneOf(Name, {"ccache", "sccache", "distcc", "icecc",
                                 "buildcache"}) ||
                  StringRef(Words.front()).split('/').first.contains('='))
             ? 1
             : 0;
}

/// The compiler and its arguments, without what a shell runs around them.
static ArrayRef<std::string> skipLaunchers(ArrayRef<std::string> Arguments) {
  while (size_t Length = launcherLength(Arguments)) {
    if (Length >= Arguments.size())
      break;
    Arguments = Arguments.drop_front(Length);
  }
  return Arguments.take_front(
      std::find(Arguments.begin() + 1, Arguments.end(), "&&") -
      Arguments.begin());
}

static types::ID languageOf(ArrayRef<std::string> Arguments, StringRef File) {
  types::ID Given = types::TY_INVALID;
  for (auto [Index, Word] : llvm::enumerate(Arguments)) {
    if (Index != 0 && path::filename(Word) == path::filename(File))
      break;
    if (Word == "-x" && Index + 1 < Arguments.size())
      Given = types::lookupTypeForTypeSpecifier(Arguments[Index + 1].c_str());
    else if (StringRef(Word).starts_with("-x"))
      Given = types::lookupTypeForTypeSpecifier(Word.c_str() + 2);
  }
  if (Given != types::TY_INVALID && Given != types::TY_Nothing)
    return Given;
  types::ID Implied =
      types::lookupTypeForExtension(path::extension(File).substr(1));
  return path::filename(Arguments.front()).contains("++")
             ? types::lookupCXXTypeForCType(Implied)
             : Implied;
}

bool isSubCommand(ArrayRef<std::string> Arguments) {
  Arguments = skipLaunchers(Arguments);
  return Arguments.size() > 1 && StringRef(Arguments[1]).starts_with("-cc1");
}

bool compilesSource(ArrayRef<std::string> Arguments, StringRef File) {
  Arguments = skipLaunchers(Arguments);
  types::ID Language = languageOf(Arguments, File);
  // A response file may give the language.
  if (Language == types::TY_INVALID)
    return llvm::any_of(Arguments,
                        [](StringRef Word) { return Word.starts_with("@"); }) &&
           familyOf(Arguments.front()) != CompilerFamily::Unknown;
  return llvm::is_contained({types::TY_CXXModule, types::TY_C, types::TY_PP_C,
                             types::TY_CHeader, types::TY_CXX, types::TY_PP_CXX,
                             types::TY_CXXHeader},
                            Language);
}

static bool isAnyOf(const Arg &A, std::initializer_list<unsigned> Options) {
  return llvm::any_of(Options,
                      [&](unsigned ID) { return A.getOption().matches(ID); });
}

/// What the driver itself acts on. The translator disarms the rest, which can
/// also come through -Xclang and -Wp.
static bool isLeftOut(const Arg &A) {
  if (A.getOption().matches(OPT_Wp_COMMA))
    return StringRef(A.getValue()).starts_with("-M");
  return A.getOption().hasFlag(Unsupported) ||
         isAnyOf(A, {OPT_INPUT,
                     OPT_UNKNOWN,
                     OPT__DASH_DASH,
                     OPT_Action_Group,
                     OPT_M_Group,
                     OPT_Diag_Group,
                     OPT_pedantic_Group,
                     OPT_Link_Group,
                     OPT_DebugInfo_Group,
                     OPT_Wa_COMMA,
                     OPT_o,
                     OPT_x,
                     OPT_v,
                     OPT_H,
                     OPT__HASH_HASH_HASH,
                     OPT_specs_EQ,
                     OPT_specs,
                     OPT_save_temps_EQ,
                     OPT_save_stats_EQ,
                     OPT_gen_cdb_fragment_path,
                     OPT_fplugin_EQ,
                     OPT_fplugin_arg,
                     OPT_fpass_plugin_EQ,
                     OPT_mllvm,
                     OPT_frandom_seed_EQ,
                     OPT_fmodules,
                     OPT_fsave_optimization_record,
                     OPT_fprofile_use,
                     OPT_fprofile_use_EQ,
                     OPT_fprofile_instr_use_EQ});
}

static bool describesToolchain(const Arg &A, StringRef Word) {
  if (Word.consume_front("--specs=") || Word.consume_front("-specs="))
    return !Word.contains('/');
  if (Word.starts_with("-m"))
    return !Word.starts_with("-mllvm") && !Word.starts_with("-mmlir");
  return isAnyOf(A, {OPT_std_EQ,
                     OPT_ansi,
                     OPT_stdlib_EQ,
                     OPT_nostdinc,
                     OPT_nostdincxx,
                     OPT_fshort_enums,
                     OPT_fno_short_enums,
                     OPT_fshort_wchar,
                     OPT_fno_short_wchar,
                     OPT_fsigned_char,
                     OPT_fno_signed_char,
                     OPT_funsigned_char,
                     OPT_fno_unsigned_char,
                     OPT_ffreestanding,
                     OPT_fno_pic,
                     OPT_fno_PIC,
                     OPT_fno_pie,
                     OPT_fno_PIE,
                     OPT_EB,
                     OPT_EL}) &&
         Word.starts_with("-");
}

static std::vector<std::string>
assemblerFolders(const llvm::opt::ArgList &Parsed, StringRef Directory) {
  std::vector<std::string> Folders{Directory.str()};
  bool FollowsOption = false;
  for (const Arg *A : Parsed.filtered(OPT_I, OPT_Wa_COMMA, OPT_Xassembler)) {
    for (StringRef Value : A->getValues()) {
      bool IsFolder = A->getOption().matches(OPT_I) || FollowsOption ||
                      Value.consume_front("-I");
      FollowsOption = IsFolder && Value.empty();
      if (IsFolder && !Value.empty())
        Folders.push_back(resolvePath(Value, Directory));
    }
  }
  return Folders;
}

static void addBuildMarkers(ArrayRef<const char *> Words,
                            std::vector<Flag> &Flags) {
  bool HasLto = false, KeepsStatics = false;
  for (StringRef Word : Words) {
    if (isOneOf(Word.split('=').first, {"-flto", "-fno-lto"}))
      HasLto = Word != "-fno-lto";
    KeepsStatics |= isOneOf(
        Word, {"-fno-toplevel-reorder", "-fkeep-persistent-storage-variables"});
  }
  if (HasLto)
    Flags.push_back({"-D" + LtoMarker.str()});
  if (KeepsStatics)
    Flags.push_back({"-D" + KeepsStaticsMarker.str()});
}

Expected<CommandLine> parseCommandLine(const Command &Entry,
                                       ArrayRef<std::string> ExtraArguments) {
  ArrayRef<std::string> Given = skipLaunchers(Entry.Arguments);
  SmallVector<const char *, 128> Words;
  // First, because all that follows a `--` is an input.
  auto DashDash = llvm::find(Given, "--");
  for (const std::string &Word : llvm::make_range(Given.begin() + 1, DashDash))
    Words.push_back(Word.c_str());
  for (const std::string &Word : ExtraArguments)
    Words.push_back(Word.c_str());

  llvm::BumpPtrAllocator Storage;
  llvm::cl::ExpansionContext Expansion(Storage,
                                       llvm::cl::TokenizeGNUCommandLine);
  if (Error Problem =
          Expansion.setCurrentDir(Entry.Directory).expandResponseFiles(Words))
    return Problem;

  CommandLine Result{.Compiler = Given.front()};
  std::vector<std::string> Expanded{Result.Compiler};
  llvm::append_range(Expanded, Words);
  types::ID Language = languageOf(Expanded, Entry.FileAsGiven);
  if (Language == types::TY_INVALID)
    return failure("its language is unknown");
  Result.Language = types::getTypeName(Language);

  unsigned MissingIndex = 0, MissingCount = 0;
  llvm::opt::InputArgList Parsed = clang::getDriverOptTable().ParseArgs(
      Words, MissingIndex, MissingCount, llvm::opt::Visibility(ClangOption));
  if (MissingCount != 0)
    return failure("the option '{0}' lacks its value", Words[MissingIndex]);
  if (Language == types::TY_Asm || Language == types::TY_PP_Asm)
    Result.AssemblerFolders = assemblerFolders(Parsed, Entry.Directory);

  for (const Arg *A : Parsed) {
    StringRef Word = Words[A->getIndex()];
    if (A->getOption().matches(OPT_INPUT) && Word.starts_with("@"))
      return failure("cannot read the response file '{0}'", Word.drop_front());
    if (A->getOption().matches(OPT_specs))
      Word = Parsed.MakeArgString(Twine("--specs=") + A->getValue());
    // GCC ignores the standard of the other language.
    if (A->getOption().matches(OPT_std_EQ) &&
        StringRef(A->getValue()).contains("++") != Result.isCxx())
      continue;
    if (describesToolchain(*A, Word))
      Result.ToolchainFlags.push_back(Word.str());
    if (A->getOption().matches(OPT__sysroot_EQ))
      Result.Sysroot = resolvePath(A->getValue(), Entry.Directory);
    Result.NamesTarget |= A->getOption().matches(OPT_target);
    // -pthread is a link option that also defines a macro.
    if (isLeftOut(*A) && !A->getOption().matches(OPT_pthread))
      continue;
    llvm::opt::ArgStringList Rendered;
    A->render(Parsed, Rendered);
    Result.Flags.emplace_back(Rendered.begin(), Rendered.end());
  }
  addBuildMarkers(Words, Result.Flags);
  return Result;
}

} // namespace attrlint

//===- Settings.cpp - What .attrlint.yaml says ----------------------------===//

#include "attrlint/Core/Settings.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLTraits.h"

namespace {

/// Lets the YAML reader report a bad glob with its line.
struct CheckGlobs {
  attrlint::CheckFilter &Filter;
  llvm::ArrayRef<llvm::StringRef> KnownNames;
  std::string Problem;
};

struct SettingsFile {
  attrlint::Settings &Result;
  CheckGlobs Checks;
};

} // namespace

LLVM_YAML_IS_SEQUENCE_VECTOR(attrlint::AlignedAllocator)

namespace llvm::yaml {

template <> struct ScalarTraits<CheckGlobs> {
  static StringRef input(StringRef Text, void *, CheckGlobs &Globs) {
    Globs.Problem = toString(Globs.Filter.append(Text, Globs.KnownNames));
    return Globs.Problem;
  }
  static void output(const CheckGlobs &, void *, raw_ostream &) {
    llvm_unreachable("settings are only read");
  }
  static QuotingType mustQuote(StringRef) { return QuotingType::Single; }
};

template <> struct MappingTraits<attrlint::AlignedAllocator> {
  static void mapping(IO &Yaml, attrlint::AlignedAllocator &Allocator) {
    Yaml.mapRequired("name", Allocator.Name);
    Yaml.mapOptional("alignment", Allocator.Alignment);
    Yaml.mapOptional("alignment-argument", Allocator.AlignmentArgument);
  }
  static std::string validate(IO &, attrlint::AlignedAllocator &Allocator) {
    if ((Allocator.Alignment == 0) == (Allocator.AlignmentArgument == 0))
      return "give either 'alignment' or 'alignment-argument', above zero";
    if (Allocator.Alignment != 0 && !isPowerOf2_64(Allocator.Alignment))
      return "'alignment' must be a power of two";
    return "";
  }
};

template <> struct MappingTraits<SettingsFile> {
  static void mapping(IO &Yaml, SettingsFile &Doc) {
    Yaml.mapOptional("checks", Doc.Checks);
    Yaml.mapOptional("aligned-allocators", Doc.Result.AlignedAllocators);
    Yaml.mapOptional("byte-helpers", Doc.Result.ByteHelpers);
    Yaml.mapOptional("least-saving", Doc.Result.LeastSaving);
    Yaml.mapOptional("public-abi", Doc.Result.PublicAbiPaths);
    Yaml.mapOptional("extra-args", Doc.Result.ExtraArguments);
    Yaml.mapOptional("link-flags", Doc.Result.LinkFlags);
  }
};

} // namespace llvm::yaml

namespace attrlint {

static void keepFirstProblem(const llvm::SMDiagnostic &Problem, void *Text) {
  if (auto &First = *static_cast<std::string *>(Text); First.empty())
    First = format("{0}:{1}: {2}", Problem.getLineNo(),
                   Problem.getColumnNo() + 1, Problem.getMessage());
}

void SettingsProvider::applyOverrides(Settings &Result) const {
  Result.Checks.append(LastChecks);
  if (!LinkFlags.empty()) {
    Result.LinkFlags = LinkFlags;
    Result.LinkFolder = CurrentFolder;
  }
}

Expected<std::shared_ptr<const Settings>>
SettingsProvider::read(StringRef Path) const {
  auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return failure("cannot read '{0}': {1}", Path, Buffer.getError().message());

  auto Result = std::make_shared<Settings>();
  SettingsFile Doc{*Result, {Result->Checks, CheckNames}};
  std::string Problem;
  // A comment may be in any encoding.
  std::string Text = llvm::json::fixUTF8((*Buffer)->getBuffer());
  llvm::yaml::Input Yaml(Text, nullptr, keepFirstProblem, &Problem);
  Yaml >> Doc;
  if (Yaml.error() || !Problem.empty())
    return failure("{0}:{1}", Path, Problem);
  llvm::SmallString<256> Folder(llvm::sys::path::parent_path(Path));
  llvm::sys::path::make_absolute(CurrentFolder, Folder);
  Result->LinkFolder = Folder.str();
  applyOverrides(*Result);
  for (std::string &Public : Result->PublicAbiPaths) {
    llvm::SmallString<256> Given(Public), Real;
    llvm::sys::path::make_absolute(llvm::sys::path::parent_path(Path), Given);
    if (std::error_code Missing = llvm::sys::fs::real_path(Given, Real))
      return failure("{0}: public-abi: '{1}': {2}", Path, Public,
                     Missing.message());
    Public = Real.str();
  }
  return Result;
}

Expected<std::unique_ptr<SettingsProvider>>
SettingsProvider::create(const Overrides &Given,
                         std::vector<StringRef> CheckNames) {
  std::unique_ptr<SettingsProvider> Provider(new SettingsProvider);
  if (Error Problem = Provider->LastChecks.append(Given.Checks, CheckNames))
    return Problem;
  Provider->CheckNames = std::move(CheckNames);
  Provider->Searches = Given.File.empty();
  Provider->LinkFlags = Given.LinkFlags;
  llvm::SmallString<256> Current;
  if (std::error_code Problem = llvm::sys::fs::current_path(Current))
    return failure("cannot find the current folder: {0}", Problem.message());
  Provider->CurrentFolder = Current.str();
  if (Provider->Searches) {
    auto Defaults = std::make_shared<Settings>();
    Provider->applyOverrides(*Defaults);
    Provider->Fallback = std::move(Defaults);
  } else if (Error Problem =
                 Provider->read(Given.File).moveInto(Provider->Fallback)) {
    return Problem;
  }
  return Provider;
}

Expected<std::shared_ptr<const Settings>>
SettingsProvider::forFolder(StringRef Folder) {
  if (Folder.empty() || !Searches)
    return Fallback;
  if (auto Known = ByFolder.lookup(Folder))
    return Known;
  llvm::SmallString<256> Path(Folder);
  llvm::sys::path::append(Path, ".attrlint.yaml");
  auto Result = llvm::sys::fs::exists(Path)
                    ? read(Path)
                    : forFolder(llvm::sys::path::parent_path(Folder));
  if (Result)
    ByFolder[Folder] = *Result;
  return Result;
}

Expected<const Settings &> SettingsProvider::forFile(StringRef Path) {
  std::scoped_lock Guard(Lock);
  auto Result = forFolder(llvm::sys::path::parent_path(Path));
  if (!Result)
    return Result.takeError();
  return **Result;
}

} // namespace attrlint

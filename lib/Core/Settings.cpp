//===- Settings.cpp - Which settings apply to a file ----------------------===//

#include "attrlint/Core/Settings.h"
#include "SettingsFile.h"
#include "attrlint/Core/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"

namespace attrlint {

bool PathPattern::covers(StringRef Path) const {
  if (!isWithin(Path, Root))
    return false;
  if (Glob.empty())
    return true;
  // `*` crosses folders, so `**/` only adds the case of none at all.
  StringRef Wanted = Glob;
  bool IsAnywhere = Wanted.consume_front("**/");
  llvm::GlobPattern Pattern = cantFail(llvm::GlobPattern::create(Wanted));
  for (StringRef Below = Path.substr(Root.size()).ltrim('/'); !Below.empty();
       Below = IsAnywhere ? Below.split('/').second : "")
    for (StringRef Part = Below; !Part.empty();
         Part = llvm::sys::path::parent_path(Part))
      if (Pattern.match(Part))
        return true;
  return false;
}

std::shared_ptr<const Settings>
SettingsProvider::withOverrides(Settings Result) const {
  CheckFilter Own = std::exchange(Result.Checks, FirstChecks);
  Result.Checks.append(Own);
  Result.Checks.append(LastChecks);
  if (!LinkFlags.empty()) {
    Result.LinkFlags = LinkFlags;
    Result.LinkFolder = CurrentFolder;
  }
  return std::make_shared<const Settings>(std::move(Result));
}

Expected<std::shared_ptr<const Settings>>
SettingsProvider::read(StringRef Path) const {
  Expected<Settings> Result = readSettings(Path, CheckNames);
  if (!Result)
    return Result.takeError();
  return withOverrides(std::move(*Result));
}

Expected<std::unique_ptr<SettingsProvider>>
SettingsProvider::create(const Overrides &Given,
                         std::vector<StringRef> CheckNames) {
  std::unique_ptr<SettingsProvider> Provider(new SettingsProvider);
  if (Error Problem =
          Provider->FirstChecks.append(Given.DefaultChecks, CheckNames))
    return Problem;
  if (Error Problem = Provider->LastChecks.append(Given.Checks, CheckNames))
    return Problem;
  Provider->CheckNames = std::move(CheckNames);
  Provider->Searches = Given.File.empty();
  Provider->LinkFlags = Given.LinkFlags;
  llvm::SmallString<256> Current;
  if (std::error_code Problem = llvm::sys::fs::current_path(Current))
    return failure("cannot find the current folder: {0}", Problem.message());
  Provider->CurrentFolder = Current.str();
  if (Provider->Searches)
    Provider->Fallback = Provider->withOverrides({});
  else if (Error Problem =
               Provider->read(Given.File).moveInto(Provider->Fallback))
    return Problem;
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
  bool HasOwn = llvm::sys::fs::exists(Path);
  auto Result =
      HasOwn ? read(Path) : forFolder(llvm::sys::path::parent_path(Folder));
  if (!Result)
    return Result;
  ByFolder[Folder] = *Result;
  if (HasOwn)
    Found.push_back(Result->get());
  return Result;
}

Expected<const Settings &> SettingsProvider::forFile(StringRef Path) {
  std::scoped_lock Guard(Lock);
  auto Result = forFolder(llvm::sys::path::parent_path(Path));
  if (!Result)
    return Result.takeError();
  return **Result;
}

Expected<bool> SettingsProvider::excludes(StringRef Path) {
  auto Excludes = [&](const Settings &Config) {
    return llvm::any_of(Config.Excluded,
                        [&](const PathPattern &P) { return P.covers(Path); });
  };
  Expected<const Settings &> Own = forFile(Path);
  if (!Own)
    return Own.takeError();
  if (!Own->File.empty())
    return Excludes(*Own);
  std::scoped_lock Guard(Lock);
  return llvm::any_of(llvm::make_pointee_range(Found), Excludes);
}

} // namespace attrlint

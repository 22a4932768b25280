//===- LinkFlags.cpp - What the link line and its scripts say -------------===//

#include "LinkFlags.h"
#include "attrlint/Core/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

namespace attrlint {

namespace path = llvm::sys::path;

/// The words as the linker gets them.
static Expected<std::vector<std::string>> linkerWords(StringRef Flags,
                                                      StringRef Folder) {
  llvm::BumpPtrAllocator Storage;
  llvm::StringSaver Saver(Storage);
  llvm::cl::ExpansionContext Expansion(Storage,
                                       llvm::cl::TokenizeGNUCommandLine);
  Expansion.setCurrentDir(Folder);
  SmallVector<const char *> Given, Words;
  llvm::cl::TokenizeGNUCommandLine(Flags, Saver, Given);
  if (Error Problem = Expansion.expandResponseFiles(Given))
    return Problem;
  for (const char *Word : Given) {
    if (StringRef List = Word; List.consume_front("-Wl,"))
      for (StringRef Part : llvm::split(List, ','))
        Words.push_back(Saver.save(Part).begin());
    else if (List != "-Xlinker")
      Words.push_back(Word);
  }
  if (Error Problem = Expansion.expandResponseFiles(Words))
    return Problem;
  return std::vector<std::string>(Words.begin(), Words.end());
}

namespace {

class FlagReader {
public:
  FlagReader(ArrayRef<std::string> Words, StringRef Folder)
      : Rest(Words), Folder(Folder) {}

  Expected<LinkFlags> read() {
    while (!Rest.empty()) {
      Word = Rest.consume_front();
      if (Word.starts_with("@"))
        return failure("cannot read the response file '{0}'", Word.substr(1));
      if (!Word.starts_with("-"))
        addInput(Word);
      else if (!readSwitch())
        readOption();
      if (LacksValue)
        return failure("the option '{0}' lacks its value", Word);
    }
    if (llvm::none_of(Scripts, std::mem_fn(&ScriptFile::Replaces)) &&
        !DefaultScript.empty())
      Scripts.push_back({DefaultScript, true});
    for (const ScriptFile &File : Scripts)
      if (Error Problem = readScript(File))
        return Problem;
    for (StringRef Assignment : Definitions)
      if (Error Problem = parse({"--defsym", (Assignment + ";").str()}))
        return Problem;
    Result.ReplacesDefaultScript &= !Result.Script.IsInserted;
    return std::move(Result);
  }

private:
  struct ScriptFile {
    StringRef Name;
    bool Replaces;
  };

  /// ld takes long options with one dash or two.
  StringRef name() const { return Word.ltrim('-').split('=').first; }

  bool readSwitch() {
    StringRef Name = name();
    if (isOneOf(Name, {"gc-sections", "no-gc-sections"}))
      Result.CollectsSections = Name == "gc-sections";
    else if (isOneOf(Name,
                     {"shared", "Bshareable", "r", "i", "Ur", "relocatable",
                      "E", "export-dynamic", "rdynamic",
                      "export-dynamic-symbol", "export-dynamic-symbol-list",
                      "dynamic-list", "gc-keep-exported", "cmse-implib"}))
      Result.ExportsSymbols = true;
    else if (Name == "allow-multiple-definition")
      Result.AllowsDuplicates = true;
    else
      return isOneOf(Name, {"eh-frame-hdr", "emit-relocs", "end-group"});
    return true;
  }

  /// Whether Word is one of Long, or starts with Short. Sets Value if so.
  bool takes(std::initializer_list<StringRef> Long, StringRef Short = "") {
    if (isOneOf(name(), Long) && Word.contains('=')) {
      Value = Word.split('=').second;
    } else if (isOneOf(name(), Long) || Word == Short) {
      LacksValue = Rest.empty();
      Value = LacksValue ? StringRef() : Rest.consume_front();
    } else if (!Short.empty() && Word.starts_with(Short)) {
      Value = Word.substr(Short.size());
    } else {
      return false;
    }
    return true;
  }

  void readOption() {
    LinkerScript &Script = Result.Script;
    // These resemble others, or have a value that resembles an input.
    if (takes({"Ttext", "Tdata", "Tbss", "Ttext-segment", "Trodata-segment",
               "Tldata-segment", "o", "output", "Map", "soname", "h",
               "version-script", "out-implib", "in-implib", "dynamic-linker",
               "plugin", "exclude-libs"}))
      return;
    if (takes({"script"}, "-T")) {
      Scripts.push_back({Value, true});
    } else if (takes({"default-script", "dT"})) {
      DefaultScript = Value;
    } else if (takes({"library-path"}, "-L")) {
      Script.SearchFolders.emplace_back(Value);
    } else if (takes({"library"}, "-l")) {
      Script.Inputs.push_back(("-l" + Value).str());
    } else if (takes({"just-symbols"}, "-R")) {
      Script.Inputs.emplace_back(Value);
    } else if (takes({"undefined", "require-defined", "init", "fini"}, "-u")) {
      Script.Referenced.emplace(Value);
    } else if (takes({"entry"}, "-e")) {
      Script.Referenced.emplace(Value);
      Result.NamesEntry = true;
    } else if (takes({"defsym"})) {
      Definitions.push_back(Value);
    } else if (takes({"wrap"})) {
      Script.Provided.emplace(Value);
      Script.Referenced.insert({Value.str(), ("__wrap_" + Value).str()});
    } else if (takes({"section-start"})) {
      Script.OutputSections.emplace(Value.split('=').first);
    } else if (takes({"specs"})) {
      Result.HasOwnSpecs |=
          !isOneOf(path::stem(Value), {"nano", "nosys", "rdimon"});
    } else if (takes({}, "-z")) {
      Result.AllowsDuplicates |= Value == "muldefs";
      if (Value.ends_with("start-stop-gc"))
        Result.CollectsBoundedSections = Value == "start-stop-gc";
    }
  }

  void addInput(StringRef File) {
    StringRef Extension = path::extension(File);
    if (isOneOf(Extension, {".ld", ".lds", ".x"}))
      Scripts.push_back({File, false});
    else if (isOneOf(Extension, {".o", ".obj", ".a", ".lib", ".so"}) ||
             File.contains(".so."))
      Result.Script.Inputs.emplace_back(File);
  }

  Expected<ScriptText> load(StringRef Name) const {
    std::vector<std::string> Folders{""};
    llvm::append_range(Folders, Result.Script.SearchFolders);
    for (StringRef Searched : Folders) {
      llvm::SmallString<256> Path(path::is_absolute(Name) ? "" : Searched),
          Real;
      path::append(Path, Name);
      path::make_absolute(Folder, Path);
      if (llvm::sys::fs::real_path(Path, Real))
        continue;
      auto Buffer = llvm::MemoryBuffer::getFile(Real);
      if (!Buffer)
        return failure("cannot read the linker script '{0}': {1}", Real,
                       Buffer.getError().message());
      return ScriptText{Real.str().str(), (*Buffer)->getBuffer().str()};
    }
    return failure(
        "cannot find the linker script '{0}' in '{1}' or in a folder "
        "given with -L",
        Name, Folder);
  }

  Error parse(const ScriptText &Source) {
    return readLinkerScript(Source, Result.Script,
                            [this](StringRef Name) { return load(Name); });
  }

  Error readScript(const ScriptFile &File) {
    Expected<ScriptText> Source = load(File.Name);
    if (!Source)
      return Source.takeError();
    size_t RulesBefore = Result.Script.Rules.size();
    Error Problem = parse(*Source);
    Result.ReplacesDefaultScript |=
        File.Replaces && Result.Script.Rules.size() != RulesBefore;
    return Problem;
  }

  ArrayRef<std::string> Rest;
  StringRef Folder, Word, Value, DefaultScript;
  bool LacksValue = false;
  std::vector<ScriptFile> Scripts;
  std::vector<StringRef> Definitions;
  LinkFlags Result;
};

} // namespace

Expected<LinkFlags> readLinkFlags(StringRef Flags, StringRef Folder) {
  Expected<std::vector<std::string>> Words = linkerWords(Flags, Folder);
  if (!Words)
    return Words.takeError();
  return FlagReader(*Words, Folder).read();
}

bool isToolchainLibrary(StringRef File) {
  StringRef Name = path::filename(File).split('.').first;
  if (!Name.consume_front("-l") && !Name.consume_front("lib"))
    return false;
  Name.consume_back("_nano");
  return isOneOf(Name, {"c", "g", "m", "gcc", "gcc_s", "gcc_eh", "nosys",
                        "rdimon", "stdc++", "supc++", "c++", "c++abi", "atomic",
                        "dl", "rt", "pthread"});
}

static bool matches(StringRef Pattern, StringRef Name) {
  Expected<llvm::GlobPattern> Glob = llvm::GlobPattern::create(Pattern);
  return llvm::errorToBool(Glob.takeError()) ? Pattern == Name
                                             : Glob->match(Name);
}

/// Build systems name an object after its source, and put it anywhere.
static bool mayName(StringRef Pattern, StringRef Source) {
  if (StringRef Archive = Pattern.split(':').first.ltrim('*');
      Archive.ends_with(".a") && isToolchainLibrary(Archive))
    return false;
  if (!Pattern.ends_with(".o") && !Pattern.ends_with(".obj"))
    return true;
  Pattern = Pattern.substr(Pattern.find_last_of("/:") + 1);
  Pattern = Pattern.drop_back(path::extension(Pattern).size());
  StringRef Stem = Source.drop_back(path::extension(Source).size());
  return Pattern.contains(path::stem(Source)) ||
         llvm::any_of(ArrayRef{Source, Stem}, [&](StringRef Object) {
           return matches(Pattern, Object) ||
                  matches(Pattern, path::filename(Object));
         });
}

SmallVector<LinkFlags::Match> LinkFlags::rulesFor(StringRef Section,
                                                  StringRef Source) const {
  SmallVector<Match> Matches;
  auto MayName = [&](StringRef Pattern) { return mayName(Pattern, Source); };
  for (const SectionRule &Rule : Script.Rules)
    if (matches(Rule.Sections, Section) && MayName(Rule.Files))
      Matches.push_back(
          {&Rule, Rule.Files == "*" && !Rule.IsConditional &&
                      llvm::none_of(Rule.ExcludedFiles, MayName)});
  return Matches;
}

} // namespace attrlint

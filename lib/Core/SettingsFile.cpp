//===- SettingsFile.cpp - Reading .attrlint.yaml --------------------------===//
//
// The parser's nodes are read directly, since yaml::Input can neither suggest
// a key nor take one value in place of a list.
//
//===----------------------------------------------------------------------===//

#include "SettingsFile.h"
#include "attrlint/Core/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

namespace attrlint {

namespace fs = llvm::sys::fs;
namespace yaml = llvm::yaml;

/// With links resolved, if it exists.
static std::string pathFrom(StringRef Folder, StringRef Path) {
  llvm::SmallString<256> Absolute(Path), Real;
  llvm::sys::path::make_absolute(Folder, Absolute);
  if (!fs::real_path(Absolute, Real))
    return Real.str().str();
  llvm::sys::path::remove_dots(Absolute, /*remove_dot_dot=*/true);
  return Absolute.str().str();
}

static Expected<PathPattern> parsePattern(StringRef Folder, StringRef Text) {
  size_t Wildcard = Text.find_first_of("*?[");
  if (Wildcard == StringRef::npos || fs::exists(pathFrom(Folder, Text)))
    return PathPattern{pathFrom(Folder, Text)};
  size_t Start = Text.rfind('/', Wildcard) + 1;
  StringRef Glob = Text.substr(Start).rtrim('/');
  if (Error Problem = llvm::GlobPattern::create(Glob).takeError())
    return failure("'{0}': {1}", Text, toString(std::move(Problem)));
  return PathPattern{pathFrom(Folder, Text.take_front(Start)), Glob.str()};
}

/// An editor reads settings on opening a folder, and Clang has many flags that
/// run or load a program. So only flags that describe the code are let in.
static bool describesCode(StringRef Flag) {
  auto StartsWith = [&](StringRef Prefix) { return Flag.starts_with(Prefix); };
  if (Flag.starts_with("-W"))
    return !Flag.contains(',');
  if (Flag.starts_with("-f"))
    return !Flag.contains("plugin") && !Flag.contains("offload") &&
           !Flag.starts_with("-fopenmp-");
  if (Flag.starts_with("-m"))
    return !Flag.starts_with("-mllvm") && !Flag.starts_with("-mmlir");
  return llvm::any_of(ArrayRef<StringRef>{"-D", "-U", "-O", "-std=",
                                          "--target=", "-nostdinc", "-pthread"},
                      StartsWith) ||
         Flag == "-w";
}

namespace {

/// Takes the words of `extra-args` one by one.
class ArgumentReader {
public:
  ArgumentReader(StringRef Folder, std::vector<std::string> &Result)
      : Folder(Folder), Result(Result) {}

  Error add(StringRef Word) {
    if (Pending.empty()) {
      const auto *Known = llvm::find_if(
          TakeValues, [&](StringRef Flag) { return Word.starts_with(Flag); });
      if (Known == std::end(TakeValues))
        return addFlag(Word);
      Pending = *Known;
      if (Word = Word.drop_front(Pending.size()); Word.empty())
        return Error::success();
    }
    StringRef Flag = std::exchange(Pending, "");
    // `@` would name a file of further flags.
    if (Word.starts_with("@") || Word.starts_with("-"))
      return failure("'{0}' is no value for {1}", Word, Flag);
    if (Flag == "-D" || Flag == "-U") {
      Result.push_back((Flag + Word).str());
      return Error::success();
    }
    // A header that is not here is left to the include path.
    std::string Path = pathFrom(Folder, Word);
    bool IsSearched = llvm::is_contained({"-include", "-imacros"}, Flag);
    llvm::append_values(Result, Flag.str(),
                        IsSearched && !fs::exists(Path) ? Word.str() : Path);
    return Error::success();
  }

  Error finish() const {
    return Pending.empty() ? Error::success()
                           : failure("{0} lacks its value", Pending);
  }

private:
  static constexpr llvm::StringLiteral TakeValues[] = {
      "-D",      "-U",         "-I",       "-isystem",
      "-iquote", "-idirafter", "-include", "-imacros"};

  Error addFlag(StringRef Word) {
    if (!describesCode(Word))
      return failure("'{0}' is not allowed in settings, which only describe "
                     "the code; pass it with --extra-arg",
                     Word);
    Result.push_back(Word.str());
    return Error::success();
  }

  StringRef Folder;
  std::vector<std::string> &Result;
  StringRef Pending;
};

class Reader {
public:
  Reader(StringRef Text, StringRef Folder, ArrayRef<StringRef> CheckNames)
      : Stream(Text, watch(Buffers)), Folder(Folder), CheckNames(CheckNames) {}

  /// An error starts with a line and a column.
  Expected<Settings> read() {
    for (yaml::Document &Document : Stream)
      if (yaml::Node *Root = Document.getRoot())
        readSettings(*Root);
    if (!FirstProblem.empty())
      return llvm::createStringError(FirstProblem);
    return std::move(Result);
  }

private:
  using Node = yaml::Node;
  struct Key {
    StringRef Name;
    llvm::function_ref<void(Node &)> Read;
  };

  llvm::SourceMgr &watch(llvm::SourceMgr &Watched) {
    Watched.setDiagHandler(
        [](const llvm::SMDiagnostic &Problem, void *Text) {
          auto &First = *static_cast<std::string *>(Text);
          if (!First.empty())
            return;
          First = format("{0}:{1}: {2}", Problem.getLineNo(),
                         Problem.getColumnNo() + 1, Problem.getMessage());
          if (Problem.getLineContents().ltrim(' ').starts_with("\t"))
            First += "; indent with spaces, since YAML allows no tab there";
        },
        &FirstProblem);
    return Watched;
  }

  void check(Node &At, Error Problem) {
    if (Problem)
      Stream.printError(&At, toString(std::move(Problem)));
  }

  void readMapping(Node &At, ArrayRef<Key> Keys) {
    auto Names = llvm::map_to_vector(Keys, [](const Key &K) { return K.Name; });
    std::string Choice = format("the keys are: {0}", llvm::join(Names, ", "));
    auto *Mapping = llvm::dyn_cast<yaml::MappingNode>(&At);
    if (!Mapping && !llvm::isa<yaml::NullNode>(At))
      check(At, failure("expected 'key: value'; {0}", Choice));
    if (!Mapping)
      return;
    llvm::StringSet<> Seen;
    for (yaml::KeyValueNode &Pair : *Mapping) {
      Node *Name = Pair.getKey();
      if (!Name)
        return;
      readText(*Name, [&](StringRef Text) -> Error {
        const auto *Known = llvm::find(Names, Text);
        if (Known == Names.end()) {
          std::string Hint = didYouMean(Text, Names);
          return failure("unknown key '{0}'{1}", Text,
                         Hint.empty() ? "; " + Choice : Hint);
        }
        if (!Seen.insert(Text).second)
          return failure("'{0}' is given twice", Text);
        if (Node *Value = Pair.getValue())
          Keys[Known - Names.begin()].Read(*Value);
        return Error::success();
      });
    }
  }

  void readText(Node &At, llvm::function_ref<Error(StringRef)> Take) {
    llvm::SmallString<64> Storage;
    if (auto *Scalar = llvm::dyn_cast<yaml::ScalarNode>(&At))
      check(At, Take(Scalar->getValue(Storage)));
    else if (auto *Block = llvm::dyn_cast<yaml::BlockScalarNode>(&At))
      check(At, Take(Block->getValue().trim()));
    else if (auto *Alias = llvm::dyn_cast<yaml::AliasNode>(&At))
      Buffers.PrintMessage(
          llvm::SMLoc::getFromPointer(Alias->getName().data() - 1),
          llvm::SourceMgr::DK_Error,
          "put quotes around a value that starts with '*'");
    else if (!llvm::isa<yaml::NullNode>(At))
      check(At, failure("expected a single value"));
  }

  void readText(Node &At, std::string &Slot) {
    readText(At, [&](StringRef Text) {
      Slot = Text;
      return Error::success();
    });
  }

  /// A single item may stand for a list.
  static void readList(Node &At, llvm::function_ref<void(Node &)> Read) {
    if (auto *List = llvm::dyn_cast<yaml::SequenceNode>(&At))
      for (Node &Item : *List)
        Read(Item);
    else if (!llvm::isa<yaml::NullNode>(At))
      Read(At);
  }

  void readTexts(Node &At, llvm::function_ref<Error(StringRef)> Take) {
    readList(At, [&](Node &Item) {
      readText(Item, [&](StringRef Text) {
        return Text.empty() ? Error::success() : Take(Text);
      });
    });
  }

  template <typename T> void readNumber(Node &At, T &Slot) {
    readText(At, [&](StringRef Text) -> Error {
      if (Text.getAsInteger(0, Slot))
        return failure("expected a whole number, not '{0}'", Text);
      return Error::success();
    });
  }

  void readAllocator(Node &At) {
    AlignedAllocator &New = Result.AlignedAllocators.emplace_back();
    readMapping(At,
                {{"name", [&](Node &N) { readText(N, New.Name); }},
                 {"alignment", [&](Node &N) { readNumber(N, New.Alignment); }},
                 {"alignment-argument",
                  [&](Node &N) { readNumber(N, New.AlignmentArgument); }}});
    if (New.Name.empty())
      check(At, failure("an allocator needs a 'name'"));
    if ((New.Alignment == 0) == (New.AlignmentArgument == 0))
      check(At, failure("give either 'alignment' or 'alignment-argument', "
                        "above zero"));
    if (New.Alignment != 0 && !llvm::isPowerOf2_64(New.Alignment))
      check(At, failure("'alignment' must be a power of two"));
  }

  void readChecks(Node &At) {
    readTexts(At, [&](StringRef Globs) {
      return Result.Checks.append(Globs, CheckNames);
    });
  }

  void readExcluded(Node &At) {
    readTexts(At, [&](StringRef Text) {
      return parsePattern(Folder, Text)
          .moveInto(Result.Excluded.emplace_back());
    });
  }

  void readPublicAbi(Node &At) {
    readTexts(At, [&](StringRef Text) -> Error {
      Result.PublicAbiPaths.push_back(pathFrom(Folder, Text));
      if (std::error_code Missing =
              fs::access(Result.PublicAbiPaths.back(), fs::AccessMode::Exist))
        return failure("public-abi: '{0}': {1}", Text, Missing.message());
      return Error::success();
    });
  }

  void readArguments(Node &At) {
    ArgumentReader Arguments(Folder, Result.ExtraArguments);
    auto Add = [&](StringRef Word) { return Arguments.add(Word); };
    if (llvm::isa<yaml::SequenceNode>(At))
      readTexts(At, Add);
    else
      readText(At, [&](StringRef Word) {
        return Word.contains(' ') ? failure("expected a list: [-DA, -DB]")
                                  : Add(Word);
      });
    check(At, Arguments.finish());
  }

  void readSettings(Node &At) {
    auto ReadAllocator = [&](Node &N) { readAllocator(N); };
    auto AddHelper = [&](StringRef Name) {
      Result.ByteHelpers.push_back(Name.str());
      return Error::success();
    };
    readMapping(
        At,
        {{"checks", [&](Node &N) { readChecks(N); }},
         {"exclude", [&](Node &N) { readExcluded(N); }},
         {"extra-args", [&](Node &N) { readArguments(N); }},
         {"link-flags", [&](Node &N) { readText(N, Result.LinkFlags); }},
         {"aligned-allocators", [&](Node &N) { readList(N, ReadAllocator); }},
         {"byte-helpers", [&](Node &N) { readTexts(N, AddHelper); }},
         {"least-saving", [&](Node &N) { readNumber(N, Result.LeastSaving); }},
         {"public-abi", [&](Node &N) { readPublicAbi(N); }}});
  }

  std::string FirstProblem;
  llvm::SourceMgr Buffers;
  yaml::Stream Stream;
  StringRef Folder;
  ArrayRef<StringRef> CheckNames;
  Settings Result;
};

} // namespace

Expected<Settings> readSettings(StringRef Path,
                                ArrayRef<StringRef> CheckNames) {
  auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return failure("cannot read '{0}': {1}", Path, Buffer.getError().message());
  if ((*Buffer)->getBuffer().contains('\0'))
    return failure("'{0}' is UTF-16, or not text; save it as UTF-8", Path);
  llvm::SmallString<256> Absolute(Path);
  if (std::error_code Problem = fs::make_absolute(Absolute))
    return failure("cannot find '{0}': {1}", Path, Problem.message());
  std::string Folder = pathFrom(llvm::sys::path::parent_path(Absolute), ".");

  // A comment may be in any encoding.
  std::string Text = asUtf8((*Buffer)->getBuffer());
  Expected<Settings> Result = Reader(Text, Folder, CheckNames).read();
  if (!Result)
    return failure("{0}:{1}", Path, toString(Result.takeError()));
  Result->File = Absolute.str();
  Result->LinkFolder = Folder;
  return Result;
}

} // namespace attrlint

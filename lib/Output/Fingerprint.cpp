//===- Fingerprint.cpp - What stays when a finding moves ------------------===//

#include "attrlint/Core/Paths.h"
#include "attrlint/Core/Requirements.h"
#include "attrlint/Core/Text.h"
#include "attrlint/Output/Baseline.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include <map>
#include <numeric>

namespace attrlint {

static std::string withoutSpaces(std::string Text) {
  llvm::erase_if(Text, llvm::isSpace);
  return Text;
}

/// Sizes and offsets change with each new field of a struct.
static std::string withoutNumbers(StringRef Message) {
  std::string Result;
  for (StringRef Word : llvm::split(Message, ' '))
    Result +=
        Word.empty() || llvm::isDigit(Word.front()) ? "# " : Word.str() + " ";
  return Result;
}

uint64_t Fingerprint::digest() const {
  return digestOf(llvm::join_items('\n', File, Check, withoutSpaces(Code),
                                   withoutNumbers(Message)));
}

/// The line around Offset, up to a comment that follows Offset.
static std::string codeAt(StringRef Text, size_t Offset) {
  constexpr size_t MostContext = 200;
  StringRef Before = Text.take_front(Offset).take_back(MostContext);
  Before = Before.substr(startOfLine(Before, Before.size()));
  StringRef After = Text.substr(Offset, MostContext);
  for (StringRef End : {"\n", "\r", "//", "/*"})
    After = After.split(End).first;
  std::string Line = (Before + After).str();
  SmallVector<StringRef> Words;
  llvm::SplitString(Line, Words);
  return asUtf8(llvm::join(Words, " "));
}

/// Looks only at the lines that start from the offset First to Offset.
static std::optional<std::string> scopeAt(StringRef Text, size_t First,
                                          size_t Offset) {
  for (size_t Start = std::min(Offset + 1, Text.size()); Start-- > First;)
    if ((Start == 0 || Text[Start - 1] == '\n' || Text[Start - 1] == '\r') &&
        (llvm::isAlpha(Text[Start]) || Text[Start] == '_'))
      if (std::string Code = codeAt(Text, Start); !Code.ends_with(':'))
        return Code;
  return std::nullopt;
}

static StringRef portablePath(StringRef Path, ArrayRef<std::string> Roots) {
  size_t Most = 0;
  for (const std::string &Root : Roots)
    Most = std::max(Most, commonFolder(Root, Path).size());
  return Path.substr(Most).ltrim('/');
}

Expected<std::vector<Fingerprint>>
takeFingerprints(ArrayRef<Finding> Findings, Sources &Files,
                 ArrayRef<std::string> Roots) {
  std::vector<Fingerprint> Result;
  // The search for a scope goes back no further than the finding before.
  const Location *Previous = nullptr;
  size_t Searched = 0;
  std::string Scope;
  for (const Finding &Found : Findings) {
    StringRef Text;
    if (Error Problem = Files.contentOf(*Found.At.File).moveInto(Text))
      return Problem;
    size_t Offset = Found.At.Offset;
    if (Offset >= ByteOrderMark.size() && Text.consume_front(ByteOrderMark))
      Offset -= ByteOrderMark.size();
    if (!Previous || Previous->File != Found.At.File || Found.At < *Previous) {
      Searched = 0;
      Scope.clear();
    }
    Previous = &Found.At;
    Scope = scopeAt(Text, std::exchange(Searched, Offset + 1), Offset)
                .value_or(Scope);
    Result.push_back({asUtf8(portablePath(Found.At.File->Path, Roots)), Scope,
                      codeAt(Text, Offset), Found.Check,
                      asUtf8(Found.Message)});
  }
  return Result;
}

/// Gives each the longest end of its path that Baseline has.
static void adoptPaths(std::vector<Fingerprint> &Prints,
                       ArrayRef<Fingerprint> Baseline) {
  llvm::StringSet<> Known;
  for (const Fingerprint &Entry : Baseline)
    Known.insert(Entry.File);
  for (Fingerprint &Print : Prints) {
    StringRef End = Print.File;
    while (!End.empty() && !Known.contains(End))
      End = End.split('/').second;
    Print.File = End.str();
  }
}

Error applyBaseline(ArrayRef<Fingerprint> Baseline,
                    std::vector<Finding> &Findings, Sources &Files) {
  std::vector<Fingerprint> Prints;
  if (Error Problem = takeFingerprints(Findings, Files, {}).moveInto(Prints))
    return Problem;
  // `util.c` means the file at the top sooner than `lib/util.c`.
  std::vector<size_t> New(Prints.size());
  std::iota(New.begin(), New.end(), 0);
  llvm::sort(New, [&](size_t A, size_t B) {
    return std::pair(Prints[A].File.size(), A) <
           std::pair(Prints[B].File.size(), B);
  });
  adoptPaths(Prints, Baseline);

  // Close matches go first, so that of two equal findings the new one is left.
  std::vector<Fingerprint> Unused = Baseline;
  for (auto [UsesScope, UsesCode] :
       {std::pair{true, true}, {false, true}, {true, false}}) {
    auto KeyOf = [&](const Fingerprint &P) {
      return Fingerprint{P.File, UsesScope ? withoutSpaces(P.Scope) : "",
                         UsesCode ? withoutSpaces(P.Code) : "", P.Check,
                         withoutNumbers(P.Message)};
    };
    std::multimap<Fingerprint, Fingerprint> ByKey;
    for (const Fingerprint &Entry : Unused)
      ByKey.emplace(KeyOf(Entry), Entry);
    llvm::erase_if(New, [&](size_t Index) {
      return !ByKey.extract(KeyOf(Prints[Index])).empty();
    });
    auto Left = llvm::make_second_range(ByKey);
    Unused.assign(Left.begin(), Left.end());
  }

  llvm::sort(New);
  size_t Index = 0;
  hideFindings(
      Findings,
      [&](const Finding &) { return !llvm::binary_search(New, Index++); },
      "in the baseline");
  return Error::success();
}

} // namespace attrlint

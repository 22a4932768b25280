//===- Diff.cpp - Fixes as a unified diff ---------------------------------===//
//
// The edits say where the changes are, so no text has to be compared.
//
//===----------------------------------------------------------------------===//

#include "attrlint/Core/Paths.h"
#include "attrlint/Output/Fixes.h"

namespace attrlint {

using llvm::raw_ostream;

constexpr size_t ContextLines = 3;

/// Each line keeps its line end.
static std::vector<StringRef> splitLines(StringRef Text) {
  std::vector<StringRef> Lines;
  for (; !Text.empty(); Text = Text.drop_front(Lines.back().size()))
    Lines.push_back(
        Text.take_front(std::min(Text.find('\n'), Text.size()) + 1));
  return Lines;
}

static void printLines(char Sign, ArrayRef<StringRef> Lines, raw_ostream &OS) {
  for (StringRef Line : Lines) {
    if (Sign != ' ')
      OS.changeColor(Sign == '+' ? raw_ostream::GREEN : raw_ostream::RED);
    OS << Sign << Line;
    OS.resetColor();
    if (!Line.ends_with("\n"))
      OS << "\n\\ No newline at end of file\n";
  }
}

namespace {

/// The old lines [First, End) become Text.
struct Change {
  size_t First, End;
  std::string Text;
};

} // namespace

static std::vector<Change>
changesOf(StringRef Content, ArrayRef<StringRef> Lines, ArrayRef<Edit> Edits) {
  auto LineAt = [&](size_t Offset) -> size_t {
    return llvm::partition_point(Lines,
                                 [&](StringRef Line) {
                                   return Line.data() <=
                                          Content.data() + Offset;
                                 }) -
           Lines.begin() - 1;
  };
  std::vector<Change> Changes;
  while (!Edits.empty()) {
    size_t First = LineAt(Edits.front().At.Offset), End = First, Count = 0;
    for (; Count < Edits.size() && LineAt(Edits[Count].At.Offset) <= End;
         ++Count)
      End = LineAt(Edits[Count].At.Offset + Edits[Count].Length) + 1;
    size_t Start = Lines[First].begin() - Content.begin();
    StringRef Old =
        Content.slice(Start, Lines[End - 1].end() - Content.begin());
    Changes.push_back(
        {First, End, applyEdits(Old, Edits.take_front(Count), Start)});
    Edits = Edits.drop_front(Count);
  }
  return Changes;
}

static void printHunks(ArrayRef<StringRef> Lines, ArrayRef<Change> Changes,
                       raw_ostream &OS) {
  int64_t Shift = 0;
  while (!Changes.empty()) {
    size_t Count = 1;
    while (Count < Changes.size() &&
           Changes[Count].First <= Changes[Count - 1].End + (2 * ContextLines))
      ++Count;
    ArrayRef<Change> Hunk = Changes.take_front(Count);
    Changes = Changes.drop_front(Count);

    size_t Next =
        Hunk.front().First - std::min(Hunk.front().First, ContextLines);
    size_t End = std::min(Hunk.back().End + ContextLines, Lines.size());
    int64_t Growth = 0;
    for (const Change &C : Hunk)
      Growth += int64_t(splitLines(C.Text).size()) - int64_t(C.End - C.First);
    OS << format("@@ -{0},{1} +{2},{3} @@\n", Next + 1, End - Next,
                 Next + 1 + Shift, End - Next + Growth);
    Shift += Growth;
    for (const Change &C : Hunk) {
      printLines(' ', Lines.slice(Next, C.First - Next), OS);
      printLines('-', Lines.slice(C.First, C.End - C.First), OS);
      printLines('+', splitLines(C.Text), OS);
      Next = C.End;
    }
    printLines(' ', Lines.slice(Next, End - Next), OS);
  }
}

Error printDiff(const FixPlan &Plan, Sources &Files, raw_ostream &OS) {
  // patch takes no `..`, so names start at a folder that holds all the files.
  StringRef Root = Files.folder();
  for (const auto &[Path, Edits] : Plan.Edits)
    Root = commonFolder(Root, Path);
  for (const auto &[Path, Edits] : Plan.Edits) {
    Expected<StringRef> Content = textBefore(Edits, Files);
    if (!Content)
      return Content.takeError();
    StringRef Name = StringRef(Path).substr(Root.size()).ltrim('/');
    // The tab tells patch where a name with spaces ends.
    OS << format("--- a/{0}{1}\n+++ b/{0}{1}\n", Name,
                 Name.contains(' ') ? "\t" : "");
    std::vector<StringRef> Lines = splitLines(*Content);
    printHunks(Lines, changesOf(*Content, Lines, llvm::to_vector(Edits)), OS);
  }
  return Error::success();
}

} // namespace attrlint

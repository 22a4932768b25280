//===- ScriptScanner.cpp - The words of a linker script -------------------===//

#include "ScriptScanner.h"
#include "attrlint/Core/Text.h"
#include "llvm/ADT/StringExtras.h"

namespace attrlint {

ScriptScanner::ScriptScanner(const ScriptText &Source)
    : Text(Source.Text), Rest(Text),
      Last{FileRef({Source.Path, digestOf(Text)}), 0, 1, 1} {
  advance(Text.starts_with(ByteOrderMark) ? ByteOrderMark.size() : 0);
}

void ScriptScanner::advance(size_t Length) {
  for (Rest = Rest.substr(Length).ltrim();; Rest = Rest.ltrim()) {
    if (Rest.starts_with("/*")) {
      size_t End = Rest.find("*/", 2);
      if (End == StringRef::npos)
        return fail("this comment is never closed");
      Rest = Rest.substr(End + 2);
    } else if (Rest.starts_with("#")) {
      if (isOneOf(Rest.drop_front().take_while(llvm::isAlpha),
                  {"include", "define", "if", "ifdef", "ifndef"}))
        return fail("this script needs the C preprocessor; name its output");
      Rest = Rest.substr(Rest.find('\n'));
    } else {
      return;
    }
  }
}

void ScriptScanner::rewind(StringRef Earlier) {
  if (Failure.empty())
    Rest = Earlier;
}

Location ScriptScanner::here() {
  size_t Offset = atEnd() ? Text.rtrim().size() : Text.size() - Rest.size();
  if (Offset < Last.Offset)
    Last = {Last.File, 0, 1, 1};
  for (char C : Text.slice(Last.Offset, Offset)) {
    Last.Line += C == '\n';
    Last.Column = C == '\n' ? 1 : Last.Column + 1;
  }
  Last.Offset = Offset;
  return Last;
}

bool ScriptScanner::accept(StringRef Sign) {
  if (!Rest.starts_with(Sign))
    return false;
  advance(Sign.size());
  return true;
}

void ScriptScanner::expect(StringRef Sign) {
  if (!accept(Sign))
    reject(format("'{0}'", Sign));
}

bool ScriptScanner::continuesTo(StringRef Closing) {
  if (!atEnd())
    return !accept(Closing);
  expect(Closing);
  return false;
}

StringRef ScriptScanner::peek(WordKind Kind) const {
  StringRef Signs = Kind == Symbol        ? "_.$"
                    : Kind == SectionName ? "_.$/\\~-+"
                                          : "_.$/\\~-+:[]*?^!=@";
  size_t End = 0;
  while (End < Rest.size() && !Rest.substr(End).starts_with("/*") &&
         (llvm::isAlnum(Rest[End]) || !llvm::isASCII(Rest[End]) ||
          Signs.contains(Rest[End])))
    ++End;
  // In `dir/*.o` no comment starts.
  if (Kind == Pattern && End != 0 && Rest.substr(End).starts_with("/*"))
    End = Rest.find_first_of(" \t\r\n(),;{}", End);
  return Rest.take_front(End);
}

bool ScriptScanner::acceptKeyword(std::initializer_list<StringRef> Keywords) {
  StringRef Word = peek(Symbol);
  return llvm::is_contained(Keywords, Word) && accept(Word);
}

std::optional<StringRef> ScriptScanner::acceptWord(WordKind Kind) {
  if (!Rest.starts_with("\"")) {
    StringRef Word = peek(Kind);
    advance(Word.size());
    return Word.empty() ? std::nullopt : std::optional(Word);
  }
  size_t End = Rest.find('"', 1);
  if (End == StringRef::npos) {
    fail("this string is never closed");
    return std::nullopt;
  }
  StringRef Word = Rest.slice(1, End);
  advance(End + 1);
  return Word;
}

StringRef ScriptScanner::expectWord(WordKind Kind) {
  std::optional<StringRef> Word = acceptWord(Kind);
  if (!Word)
    reject("a name");
  return Word.value_or("");
}

void ScriptScanner::reject(StringRef Wanted) {
  constexpr size_t LongestShown = 40;
  std::string Found;
  llvm::raw_string_ostream OS(Found);
  llvm::printEscapedString(
      Rest.take_front(std::clamp<size_t>(peek(Symbol).size(), 1, LongestShown)),
      OS);
  fail(format("expected {0}, but found {1}", Wanted,
              atEnd() ? "the end of the file" : "'" + Found + "'"));
}

void ScriptScanner::fail(StringRef Message) {
  if (Failure.empty())
    fail(failure("{0}:{1}: {2}", Last.File->Path, here().Line, Message));
}

void ScriptScanner::fail(Error Problem) {
  std::string Message = toString(std::move(Problem));
  if (Failure.empty())
    Failure = std::move(Message);
  Rest = Text.substr(Text.size());
}

Error ScriptScanner::takeError() const {
  return Failure.empty() ? Error::success() : llvm::createStringError(Failure);
}

} // namespace attrlint

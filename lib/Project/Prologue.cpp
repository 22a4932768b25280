//===- Prologue.cpp - The directives that a file starts with --------------===//

#include "Prologue.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace attrlint {

using Words = ArrayRef<StringRef>;

static bool consume(Words &Rest, StringRef Word) {
  if (Rest.empty() || Rest.front() != Word)
    return false;
  Rest = Rest.drop_front();
  return true;
}

static decltype(PrologueLine::Condition) readCondition(Words Rest) {
  decltype(PrologueLine::Condition) Alternatives(1);
  for (;;) {
    bool IsNegated = consume(Rest, "!"), IsOfValue = !consume(Rest, "defined");
    bool HasParentheses = consume(Rest, "(");
    if (Rest.empty() || !llvm::all_of(Rest.front(), [](char C) {
          return isAsciiIdentifierContinue(C);
        }))
      return {};
    Alternatives.back().push_back({Rest.consume_front(), IsNegated, IsOfValue});
    if (HasParentheses && !consume(Rest, ")"))
      return {};
    if (Rest.empty())
      return Alternatives;
    if (consume(Rest, "||"))
      Alternatives.emplace_back();
    else if (!consume(Rest, "&&"))
      return {};
  }
}

static bool isLiteral(StringRef Word) {
  return isDigit(Word.front()) || Word.starts_with("\"");
}

/// Line is what follows the `#`.
static PrologueLine readDirective(Words Line) {
  PrologueLine Result;
  if (Line.empty())
    return Result;
  Result.Text = {Line.front().begin(),
                 size_t(Line.back().end() - Line.front().begin())};
  StringRef Keyword = Line.consume_front();
  bool HasName = !Line.empty() && isValidAsciiIdentifier(Line.front());
  if (Keyword == "include" && Line.size() == 1 && Line.front().size() > 2 &&
      (Line.front().ends_with("\"") || Line.front().ends_with(">"))) {
    Result.Kind = PrologueLine::Include;
    Result.Name = Line.front();
  } else if (Keyword == "define" && HasName &&
             (Line.size() == 1 || (Line.size() == 2 && isLiteral(Line[1])))) {
    Result.Kind = PrologueLine::Define;
    Result.Name = Line.front();
    Result.Value = Line.size() == 2 ? Line[1] : "";
  } else {
    Result.Kind =
        llvm::StringSwitch<PrologueLine::Category>(Keyword)
            .Cases({"if", "ifdef", "ifndef"}, PrologueLine::If)
            .Cases({"elif", "elifdef", "elifndef"}, PrologueLine::Elif)
            .Case("else", PrologueLine::Else)
            .Case("endif", PrologueLine::Endif)
            .Default(PrologueLine::Unknown);
    if (Keyword == "if" || Keyword == "elif")
      Result.Condition = readCondition(Line);
    else if (Keyword.starts_with("if") && HasName && Line.size() == 1)
      Result.Condition = {{{Line.front(), Keyword == "ifndef"}}};
  }
  return Result;
}

namespace {

class DirectiveReader {
public:
  DirectiveReader(StringRef Text, const LangOptions &Language)
      : Raw(SourceLocation(), Language, Text.begin(), Text.begin(),
            Text.end()) {
    Raw.LexFromRawLexer(Tok);
  }

  /// Unset at the end, or at a word that is split across lines.
  std::optional<PrologueLine> next() {
    if (Tok.is(tok::eof))
      return std::nullopt;
    if (!isAtDirective()) {
      while (Tok.isNot(tok::eof) && !isAtDirective())
        Raw.LexFromRawLexer(Tok);
      return PrologueLine();
    }
    SmallVector<StringRef, 8> Line;
    for (Raw.LexFromRawLexer(Tok);
         Tok.isNot(tok::eof) && !Tok.isAtStartOfLine();) {
      if (Tok.needsCleaning())
        return std::nullopt;
      Line.emplace_back(Raw.getBufferLocation() - Tok.getLength(),
                        Tok.getLength());
      if (Words(Line) == Words("include"))
        Raw.LexIncludeFilename(Tok);
      else
        Raw.LexFromRawLexer(Tok);
    }
    return readDirective(Line);
  }

  bool isAtDirective() const {
    return Tok.is(tok::hash) && Tok.isAtStartOfLine();
  }
  bool isAtEnd() const { return Tok.is(tok::eof); }

private:
  Lexer Raw;
  Token Tok;
};

} // namespace

/// The macro that must be undefined for the group of First to be read.
static StringRef absenceTestedBy(const PrologueLine &First) {
  if (First.Kind != PrologueLine::If || First.Condition.size() != 1 ||
      First.Condition[0].size() != 1)
    return "";
  const PrologueLine::Test &Only = First.Condition[0][0];
  return Only.IsNegated && !Only.IsOfValue ? Only.Word : "";
}

Prologue readPrologue(StringRef Text, const LangOptions &Language) {
  Prologue Result;
  std::vector<PrologueLine> &List = Result.Lines;
  DirectiveReader Reader(Text, Language);
  unsigned Depth = 0, Groups = 0;
  while (Depth != 0 || Reader.isAtDirective()) {
    std::optional<PrologueLine> Next = Reader.next();
    if (!Next)
      break;
    if (Next->Text == "pragma once")
      continue;
    if (Result.Guard.empty() && List.size() == 2 &&
        List[1].Kind == PrologueLine::Define &&
        List[1].Name == absenceTestedBy(List[0]) &&
        Next->Kind != PrologueLine::Endif) {
      Result.Guard = List[1].Name;
      List.clear();
      Depth = Groups = 0;
    }
    if (Depth == 0 &&
        (Next->Kind == PrologueLine::Unknown || Next->endsBranch()))
      break;
    Groups += unsigned(Depth == 0);
    Depth += Next->nesting();
    List.push_back(std::move(*Next));
  }
  // That is a guard too, which Clang only knows if it evaluates it by itself.
  if (Groups == 1 && Result.Guard.empty() && (Depth != 0 || Reader.isAtEnd()) &&
      !absenceTestedBy(List.front()).empty())
    List.clear();
  while (!List.empty() && List.back().Kind != PrologueLine::Include)
    List.pop_back();
  return Result;
}

} // namespace attrlint

//===- AssemblySyntax.cpp - The statements of GNU assembly ----------------===//

#include "AssemblySyntax.h"
#include "attrlint/Core/Text.h"
#include "llvm/ADT/StringExtras.h"

namespace attrlint {

using namespace assembly;

AssemblyText splitAssembly(StringRef Text, const FileRef &File) {
  AssemblyText Lines;
  StringRef Content = Text;
  Content.consume_front(ByteOrderMark);
  for (StringRef Line : llvm::split(Content, '\n')) {
    StringRef Words = Line.ltrim();
    Lines.push_back({Words.rtrim().str(),
                     {File, unsigned(Words.data() - Text.data()),
                      unsigned(Lines.size() + 1),
                      unsigned(Line.size() - Words.size() + 1)}});
  }
  return Lines;
}

bool assembly::isNameCharacter(char C) {
  return llvm::isAlnum(C) || C == '_' || C == '.' || C == '$' ||
         !llvm::isASCII(C);
}

void addMentions(StringRef Text, std::set<std::string> &Mentions) {
  while (!Text.empty()) {
    Text = Text.drop_until(isNameCharacter);
    StringRef Word = Text.take_while(isNameCharacter);
    Text = Text.drop_front(Word.size());
    // On x86, `$name` is the address of name.
    if (Word = Word.ltrim('$'); !Word.empty() && !llvm::isDigit(Word[0]))
      Mentions.insert(Word.str());
  }
}

/// The length of the string or character constant that starts Text, or 1.
static size_t tokenLength(StringRef Text) {
  if (Text.starts_with("'") && Text.substr(2).starts_with("'"))
    return 3;
  if (!Text.starts_with("\""))
    return 1;
  size_t End = 1;
  while (End < Text.size() && Text[End] != '"')
    End += Text[End] == '\\' ? 2 : 1;
  return std::min(End + 1, Text.size());
}

/// Each target has its own sign for comments, which others use in operands.
static bool startsLineComment(StringRef Before, StringRef Rest) {
  if (Rest.consume_front("#"))
    return Before.ltrim().empty() || Rest.starts_with(" ");
  if (Rest.consume_front("@"))
    return !Before.ends_with("\\") &&
           (Before.empty() || !isNameCharacter(Before.back())) &&
           !Before.rtrim().ends_with(",") &&
           !isOneOf(Rest.take_while(isNameCharacter), {"function", "object"});
  return Rest.starts_with("//");
}

AssemblyText assembly::splitStatements(const AssemblyText &Lines) {
  AssemblyText Statements;
  bool IsInComment = false;
  for (const AssemblyLine &Line : Lines) {
    std::string Current;
    auto End = [&] {
      if (StringRef Text = StringRef(Current).trim(); !Text.empty())
        Statements.push_back({Text.str(), Line.At});
      Current.clear();
    };
    for (StringRef Rest = Line.Text; !Rest.empty();) {
      if (IsInComment || Rest.consume_front("/*")) {
        IsInComment = !Rest.contains("*/");
        Rest = Rest.split("*/").second;
        Current += ' ';
      } else if (startsLineComment(Current, Rest)) {
        break;
      } else if (Rest.consume_front(";")) {
        End();
      } else {
        size_t Length = tokenLength(Rest);
        Current += Rest.take_front(Length);
        Rest = Rest.drop_front(Length);
      }
    }
    End();
  }
  return Statements;
}

StringRef assembly::unquoted(StringRef Text) {
  return Text.size() >= 2 && Text.front() == '"' && Text.back() == '"'
             ? Text.drop_front().drop_back()
             : Text;
}

StringRef assembly::takeName(StringRef &Text) {
  StringRef Name = Text.starts_with("\"") ? Text.take_front(tokenLength(Text))
                                          : Text.take_while(isNameCharacter);
  Text = Text.drop_front(Name.size()).ltrim();
  return unquoted(Name);
}

SmallVector<StringRef> assembly::splitOperands(StringRef Text) {
  SmallVector<StringRef> Operands;
  auto IsOperator = [](char C) { return StringRef("+-*/|&<>=:").contains(C); };
  while (!Text.empty()) {
    size_t End = 0;
    for (int Depth = 0; End < Text.size();
         End += tokenLength(Text.substr(End))) {
      char C = Text[End];
      Depth += int(C == '(' || C == '[') - int(C == ')' || C == ']');
      if (Depth > 0)
        continue;
      if (C == ',')
        break;
      if (!llvm::isSpace(C) || End == 0 || llvm::isSpace(Text[End - 1]))
        continue;
      StringRef Next = Text.substr(End).ltrim();
      if (Next.empty() || !(IsOperator(Text[End - 1]) || IsOperator(Next[0])))
        break;
    }
    Operands.push_back(unquoted(Text.take_front(End).trim()));
    Text = Text.substr(End).ltrim();
    Text.consume_front(",");
    Text = Text.ltrim();
  }
  return Operands;
}

Statement::Statement(StringRef Text) {
  while (true) {
    Name = takeName(Text);
    if (Name.empty() || !Text.consume_front(":"))
      break;
    Labels.push_back(Name);
    Text = Text.ltrim();
  }
  Keyword = Name.lower();
  Operands = Text;
}

bool Statement::opensRepetition() const {
  return isOneOf(Keyword, {".rept", ".irp", ".irpc"});
}

} // namespace attrlint

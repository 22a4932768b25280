//===- Terminal.cpp - Findings as text ------------------------------------===//
//
// Clang's own printer needs a live SourceManager, and LLVM's drops the caret
// from any line that is not ASCII.
//
//===----------------------------------------------------------------------===//

#include "attrlint/Core/Text.h"
#include "attrlint/Output/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"
#include <set>

namespace attrlint {

using llvm::raw_ostream;

namespace {

/// Source text with tabs expanded, and without the bytes that would drive or
/// confuse a terminal.
struct Printable {
  explicit Printable(StringRef Raw) {
    constexpr unsigned TabStop = 8;
    while (!Raw.empty()) {
      StringRef Character = Raw.take_front(llvm::getNumBytesForUTF8(Raw[0]));
      int Columns = llvm::sys::unicode::columnWidthUTF8(Character);
      if (Raw[0] == '\t') {
        append(std::string(TabStop - (Width % TabStop), ' '));
      } else if (Columns < 0) {
        Character = Raw.take_front();
        append("<" + llvm::toHex(Character) + ">");
      } else {
        Text += Character;
        Width += Columns;
      }
      Raw = Raw.drop_front(Character.size());
    }
  }

  void append(const std::string &Ascii) {
    Text += Ascii;
    Width += Ascii.size();
  }

  std::string Text;
  unsigned Width = 0;
};

class TextPrinter {
public:
  TextPrinter(Sources &Files, raw_ostream &OS) : Files(Files), OS(OS) {}

  void print(const Finding &Found) {
    printHeading(Found.At, "warning", raw_ostream::MAGENTA,
                 format("{0} [{1}]", Found.Message, Found.Check));
    printSnippet(Found.At);
    std::set<Location> Shown{Found.At};
    for (const Note &N : Found.Notes) {
      printHeading(N.At, "note", raw_ostream::CYAN, N.Message);
      if (Shown.insert(N.At).second)
        printSnippet(N.At);
    }
    if (Found.Remedy)
      printFix(*Found.Remedy);
  }

private:
  void printFix(const Fix &Remedy) {
    constexpr size_t MostShown = 4;
    printHeading(Remedy.Edits.front().At, "note", raw_ostream::CYAN,
                 describe(Remedy));
    // A larger rewrite reads better with --diff.
    if (Remedy.Edits.size() > MostShown)
      return;
    for (const Edit &E : Remedy.Edits)
      if (E.At.File == Remedy.Edits.front().At.File)
        printSnippet(E.At, &E);
  }

  void printHeading(const Location &At, StringRef Level,
                    raw_ostream::Colors Colour, StringRef Message) {
    OS.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true)
        << Files.displayPath(At.File->Path) << ':' << At.Line << ':'
        << At.Column << ": ";
    OS.changeColor(Colour, /*Bold=*/true) << Level << ": ";
    OS.resetColor() << Printable(Message).Text << '\n';
  }

  void printSnippet(const Location &At, const Edit *Preview = nullptr) {
    std::optional<StringRef> Content =
        llvm::expectedToOptional(Files.contentOf(*At.File));
    if (!Content)
      return;
    constexpr size_t MostContext = 200;
    StringRef Before =
        Content->substr(At.Offset - (At.Column - 1), At.Column - 1)
            .take_back(MostContext);
    StringRef After =
        Content->substr(At.Offset, MostContext).take_until([](char C) {
          return C == '\n' || C == '\r';
        });
    OS << format("{0,5} | ", At.Line) << Printable((Before + After).str()).Text
       << '\n';

    std::string Margin = "      | " + std::string(Printable(Before).Width, ' ');
    unsigned Marked =
        Preview ? Printable(After.take_front(Preview->Length)).Width : 0;
    printMarker(Margin, "^" + std::string(std::max(Marked, 1U) - 1, '~'));
    if (!Preview)
      return;
    for (StringRef Line : llvm::split(Preview->Text, '\n'))
      if (!Line.trim().empty())
        printMarker(Margin, Printable(Line.trim()).Text);
  }

  void printMarker(StringRef Margin, StringRef Text) {
    OS << Margin;
    OS.changeColor(raw_ostream::GREEN) << Text;
    OS.resetColor() << '\n';
  }

  Sources &Files;
  raw_ostream &OS;
};

} // namespace

void printText(ArrayRef<Finding> Findings, Sources &Files, raw_ostream &OS) {
  TextPrinter Printer(Files, OS);
  for (const Finding &Found : Findings)
    Printer.print(Found);
}

} // namespace attrlint

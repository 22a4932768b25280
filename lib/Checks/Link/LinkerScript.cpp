//===- LinkerScript.cpp - The grammar of GNU ld scripts -------------------===//

#include "LinkerScript.h"
#include "ScriptScanner.h"
#include "llvm/Support/SaveAndRestore.h"

namespace attrlint {
namespace {

class ScriptParser {
public:
  ScriptParser(LinkerScript &Script,
               llvm::function_ref<Expected<ScriptText>(StringRef)> Include)
      : Script(Script), Include(Include) {}

  Error read(const ScriptText &Source) {
    return readAll(Source, &ScriptParser::command);
  }

private:
  using Item = void (ScriptParser::*)();
  using enum ScriptScanner::WordKind;

  Error readAll(const ScriptText &Source, Item Parse) {
    ScriptScanner Scanner(Source);
    llvm::SaveAndRestore Current(In, &Scanner);
    while (!In->atEnd())
      item(Parse);
    return Scanner.takeError();
  }

  void block(Item Parse) {
    In->expect("{");
    while (In->continuesTo("}"))
      item(Parse);
  }

  /// An INCLUDE may stand for the items of any list.
  void item(Item Parse) {
    constexpr unsigned MostIncludes = 1000;
    if (In->accept(";"))
      return;
    StringRef Start = In->rest();
    if (!In->acceptKeyword({"INCLUDE"}))
      return (this->*Parse)();
    StringRef Name = In->expectWord(Pattern), Next = In->rest();
    In->rewind(Start);
    llvm::SaveAndRestore Nested(Depth, Depth + 1);
    if (isTooDeep())
      return;
    if (++Includes > MostIncludes)
      return In->fail("too many files are included");
    Expected<ScriptText> Source = Include(Name);
    if (!Source)
      return In->fail(toString(Source.takeError()));
    if (Error Problem = readAll(*Source, Parse))
      return In->fail(std::move(Problem));
    In->rewind(Next);
  }

  bool isTooDeep() {
    constexpr unsigned DeepestNesting = 200;
    if (Depth > DeepestNesting)
      In->fail("this is nested too deeply");
    return Depth > DeepestNesting;
  }

  std::vector<std::string> wordList() {
    std::vector<std::string> Words;
    In->expect("(");
    for (unsigned Open = 1; Open != 0;) {
      if (!In->continuesTo(")")) {
        --Open;
      } else if (In->acceptKeyword({"AS_NEEDED"})) {
        In->expect("(");
        ++Open;
      } else if (!In->accept(",")) {
        Words.emplace_back(In->expectWord(Pattern));
      }
    }
    return Words;
  }

  void command() {
    if (statement())
      return;
    if (In->acceptKeyword({"SECTIONS"})) {
      block(&ScriptParser::outputSection);
    } else if (In->acceptKeyword({"MEMORY"})) {
      block(&ScriptParser::region);
    } else if (In->acceptKeyword({"PHDRS"})) {
      block(&ScriptParser::programHeader);
    } else if (In->acceptKeyword({"VERSION"})) {
      block(&ScriptParser::versionItem);
    } else if (In->acceptKeyword({"EXTERN"})) {
      for (std::string &Name : wordList())
        Script.Referenced.insert(std::move(Name));
    } else if (In->acceptKeyword({"INPUT", "GROUP", "STARTUP", "LIB"})) {
      llvm::append_range(Script.Inputs, wordList());
    } else if (In->acceptKeyword({"SEARCH_DIR"})) {
      llvm::append_range(Script.SearchFolders, wordList());
    } else if (In->acceptKeyword({"REGION_ALIAS"})) {
      if (std::vector<std::string> Names = wordList(); Names.size() == 2)
        Script.RegionIsWritable[Names[0]] = Script.RegionIsWritable[Names[1]];
      else
        In->fail("REGION_ALIAS takes an alias and a region");
    } else if (In->acceptKeyword({"INSERT"})) {
      if (!In->acceptKeyword({"AFTER", "BEFORE"}))
        In->reject("AFTER or BEFORE");
      In->expectWord(SectionName);
      Script.IsInserted = true;
    } else if (In->acceptKeyword({"OUTPUT", "OUTPUT_FORMAT", "OUTPUT_ARCH",
                                  "TARGET", "MAP", "HLL", "SYSLIB",
                                  "NOCROSSREFS", "NOCROSSREFS_TO",
                                  "LD_FEATURE"})) {
      wordList();
    } else if (!In->acceptKeyword(
                   {"FORCE_COMMON_ALLOCATION", "INHIBIT_COMMON_ALLOCATION",
                    "FORCE_GROUP_ALLOCATION", "FLOAT", "NOFLOAT"})) {
      In->reject("a command or an assignment");
    }
  }

  /// Reads what may stand at any level, if that is next.
  bool statement() {
    if (In->acceptKeyword({"ENTRY"})) {
      In->expect("(");
      Script.Referenced.emplace(In->expectWord(SectionName));
      In->expect(")");
    } else if (In->acceptKeyword({"ASSERT"})) {
      assertion();
    } else if (In->acceptKeyword({"PROVIDE", "PROVIDE_HIDDEN"})) {
      enclosedAssignment(Script.Provided);
    } else if (In->acceptKeyword({"HIDDEN"})) {
      enclosedAssignment(Script.Assigned);
    } else if (!assignment(Script.Assigned)) {
      return false;
    } else if (!In->accept(",")) {
      In->expect(";");
    }
    return true;
  }

  bool acceptAny(std::initializer_list<StringRef> Signs) {
    return llvm::any_of(Signs, [&](StringRef S) { return In->accept(S); });
  }

  bool assignment(std::set<std::string> &Defined) {
    StringRef Start = In->rest();
    std::optional<StringRef> Name = In->acceptWord(Symbol);
    if (!Name || !acceptAny({"=", "+=", "-=", "*=", "/=", "<<=", ">>=", "&=",
                             "|=", "^="})) {
      In->rewind(Start);
      return false;
    }
    Defined.emplace(*Name);
    expression();
    return true;
  }

  void enclosedAssignment(std::set<std::string> &Defined) {
    In->expect("(");
    if (!assignment(Defined))
      In->reject("an assignment");
    In->expect(")");
    In->accept(",");
  }

  void assertion() {
    In->expect("(");
    expression();
    In->expect(",");
    In->expectWord(Symbol);
    In->expect(")");
  }

  void expression() {
    llvm::SaveAndRestore Nested(Depth, Depth + 1);
    if (isTooDeep())
      return;
    do
      operand();
    while (!In->rest().starts_with("/DISCARD/") &&
           acceptAny({"<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+", "-",
                      "*", "/", "%", "&", "|", "^", "<", ">"}));
    if (In->accept("?")) {
      expression();
      In->expect(":");
      expression();
    }
  }

  void arguments() {
    In->expect("(");
    do
      expression();
    while (In->accept(","));
    In->expect(")");
  }

  void operand() {
    while (acceptAny({"-", "+", "!", "~"}))
      continue;
    if (In->rest().starts_with("(") ||
        In->acceptKeyword({"ABSOLUTE", "ALIGN", "BIND", "BLOCK",
                           "DATA_SEGMENT_ALIGN", "DATA_SEGMENT_END",
                           "DATA_SEGMENT_RELRO_END", "LOG2CEIL", "MAX", "MIN",
                           "NEXT"})) {
      arguments();
    } else if (In->acceptKeyword({"ADDR", "ALIGNOF", "CONSTANT", "DEFINED",
                                  "LENGTH", "LOADADDR", "ORIGIN",
                                  "SEGMENT_START", "SIZEOF"})) {
      In->expect("(");
      In->expectWord(SectionName);
      if (In->accept(","))
        expression();
      In->expect(")");
    } else if (In->acceptKeyword({"ASSERT"})) {
      assertion();
    } else if (std::optional<StringRef> Word = In->acceptWord(Symbol)) {
      Script.Referenced.emplace(*Word);
    } else {
      In->reject("an expression");
    }
  }

  void region() {
    std::optional<bool> &IsWritable =
        Script.RegionIsWritable[In->expectWord(SectionName).str()];
    if (In->accept("(")) {
      std::string Attributes;
      while (In->continuesTo(")"))
        Attributes += In->expectWord(Pattern).lower();
      // `!` inverts those that follow it.
      auto [Has, Lacks] = StringRef(Attributes).split('!');
      if (Has.contains('w') || Lacks.contains('w') || Has.contains('r'))
        IsWritable = Has.contains('w');
    }
    In->expect(":");
    for (auto Keywords : {std::array<StringRef, 3>{"ORIGIN", "org", "o"},
                          {"LENGTH", "len", "l"}}) {
      if (!In->acceptKeyword({Keywords[0], Keywords[1], Keywords[2]}))
        In->reject(Keywords[0]);
      In->expect("=");
      expression();
      In->accept(",");
    }
  }

  void programHeader() {
    In->expectWord(SectionName);
    expression();
    while (In->continuesTo(";")) {
      if (In->acceptKeyword({"AT", "FLAGS"}))
        arguments();
      else if (!In->acceptKeyword({"FILEHDR", "PHDRS"}))
        In->reject("';'");
    }
  }

  void versionItem() {
    llvm::SaveAndRestore Nested(Depth, Depth + 1);
    if (!In->rest().starts_with("{"))
      In->expectWord(Pattern);
    else if (!isTooDeep())
      block(&ScriptParser::versionItem);
  }

  /// `(NOLOAD)` and the like, which an address in parentheses resembles.
  bool sectionType() {
    StringRef Start = In->rest();
    if (!In->accept("("))
      return false;
    if (In->acceptKeyword({"TYPE"})) {
      In->expect("=");
      expression();
    } else if (In->acceptKeyword({"NOLOAD", "DSECT", "COPY", "INFO", "OVERLAY",
                                  "READONLY"})) {
      if (In->rest().starts_with("("))
        wordList();
    } else if (!In->rest().starts_with(")")) {
      In->rewind(Start);
      return false;
    }
    In->expect(")");
    return true;
  }

  void outputSection() {
    if (statement())
      return;
    size_t FirstRule = Script.Rules.size();
    bool IsOverlay = In->acceptKeyword({"OVERLAY"});
    Common = {};
    if (!IsOverlay)
      nameOutput();
    if (!sectionType() && !In->rest().starts_with(":")) {
      expression();
      if (In->acceptKeyword({"BLOCK"}))
        arguments();
      sectionType();
    }
    In->expect(":");
    while (!In->atEnd() && !In->rest().starts_with("{")) {
      if (In->acceptKeyword({"AT", "ALIGN", "SUBALIGN"}))
        arguments();
      else if (In->acceptKeyword({"ONLY_IF_RO", "ONLY_IF_RW", "SPECIAL"}))
        Common.IsConditional = true;
      else if (!In->acceptKeyword({"ALIGN_WITH_INPUT", "NOCROSSREFS"}))
        In->reject("'{'");
    }
    block(IsOverlay ? &ScriptParser::overlaySection
                    : &ScriptParser::sectionItem);
    sectionEnd(FirstRule);
  }

  void nameOutput() {
    Common.Output = In->expectWord(SectionName);
    Script.OutputSections.insert(Common.Output);
  }

  void overlaySection() {
    nameOutput();
    block(&ScriptParser::sectionItem);
    sectionEnd(Script.Rules.size());
  }

  void sectionEnd(size_t FirstRule) {
    if (In->accept(">")) {
      StringRef Region = In->expectWord(SectionName);
      for (SectionRule &Rule : llvm::drop_begin(Script.Rules, FirstRule))
        Rule.Region = Region;
    }
    if (In->acceptKeyword({"AT"})) {
      In->expect(">");
      In->expectWord(SectionName);
    }
    while (In->accept(":"))
      In->expectWord(SectionName);
    if (In->accept("="))
      expression();
    In->accept(",");
  }

  void sectionItem() {
    if (statement() || In->acceptKeyword({"CREATE_OBJECT_SYMBOLS",
                                          "CONSTRUCTORS", "LINKER_VERSION"}))
      return;
    if (In->acceptKeyword({"BYTE", "SHORT", "LONG", "QUAD", "SQUAD", "FILL"}))
      return arguments();
    if (In->acceptKeyword({"ASCIZ"})) {
      In->expectWord(Symbol);
      return;
    }
    SectionRule Rule = Common;
    Rule.IsKept = In->acceptKeyword({"KEEP"});
    if (Rule.IsKept)
      In->expect("(");
    inputSections(Rule);
    if (Rule.IsKept)
      In->expect(")");
  }

  void inputSections(SectionRule Rule) {
    if (In->acceptKeyword({"INPUT_SECTION_FLAGS"})) {
      In->expect("(");
      while (In->continuesTo(")"))
        if (!In->accept("&"))
          In->expectWord(Pattern);
      Rule.IsConditional = true;
    }
    Rule.At = In->here();
    Rule.Files = pattern(Rule.ExcludedFiles);
    if (Rule.Files == "CONSTRUCTORS")
      return;
    // A file alone stands for all its sections.
    if (!In->accept("(")) {
      Rule.Sections = "*";
      return Script.Rules.push_back(std::move(Rule));
    }
    while (In->continuesTo(")")) {
      SectionRule &One = Script.Rules.emplace_back(Rule);
      One.At = In->here();
      One.Sections = pattern(One.ExcludedFiles);
      In->accept(",");
    }
  }

  /// Looks through the ways of sorting.
  StringRef pattern(std::vector<std::string> &ExcludedFiles) {
    unsigned Open = 0;
    for (;;) {
      if (In->acceptKeyword({"EXCLUDE_FILE"})) {
        llvm::append_range(ExcludedFiles, wordList());
      } else if (In->acceptKeyword({"SORT", "SORT_BY_NAME", "SORT_BY_ALIGNMENT",
                                    "SORT_BY_INIT_PRIORITY", "SORT_NONE",
                                    "REVERSE"})) {
        In->expect("(");
        ++Open;
      } else {
        break;
      }
    }
    StringRef Word = In->expectWord(Pattern);
    for (; Open != 0; --Open)
      In->expect(")");
    return Word;
  }

  LinkerScript &Script;
  llvm::function_ref<Expected<ScriptText>(StringRef)> Include;
  ScriptScanner *In = nullptr;
  /// What the rules of the present output section share.
  SectionRule Common;
  unsigned Depth = 0, Includes = 0;
};

} // namespace

Error readLinkerScript(
    const ScriptText &Source, LinkerScript &Script,
    llvm::function_ref<Expected<ScriptText>(StringRef)> Include) {
  return ScriptParser(Script, Include).read(Source);
}

} // namespace attrlint

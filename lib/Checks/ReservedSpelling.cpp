//===- ReservedSpelling.cpp - attr-reserved-spelling ----------------------===//
//
// Finds a plain attribute name in a header, which an includer's macro can
// capture. Headers are read as text, since a macro that this unit never
// expands, or a branch that it skips, is as open to capture as the rest.
//
//===----------------------------------------------------------------------===//

#include "Inspection.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/Words.h"
#include "attrlint/Core/Text.h"
#include "clang/Basic/AttributeCommonInfo.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace attrlint {

using checks::ReservedSpelling;

static StringRef wordOf(const Token &Tok) {
  return Tok.is(tok::raw_identifier) ? Tok.getRawIdentifier() : "";
}

static bool isHeader(FileID File, const Unit &U) {
  OptionalFileEntryRef Entry = U.sources().getFileEntryRefForID(File);
  if (!Entry || !U.isUserCode(U.sources().getLocForStartOfFile(File)))
    return false;
  StringRef Extension = llvm::sys::path::extension(Entry->getName());
  return File == U.sources().getMainFileID()
             ? Extension.starts_with(".h")
             : !isOneOf(Extension, {".c", ".cc", ".cpp", ".cxx", ".C"});
}

/// No macro may have the name of a keyword. A word that Clang does not know is
/// another compiler's attribute, unless it is a macro or looks like one.
static bool isOpenToCapture(StringRef Name, const Unit &U) {
  return !Name.empty() && !Name.starts_with("_") && Name != "const" &&
         (isKnownAttribute(Name, U) ||
          (Name.lower() == Name && !isMacro(Name, U)));
}

static Finding describe(StringRef Name, SourceLocation Loc, Unit &U) {
  return ReservedSpelling.advice(
      U.locate(Loc),
      format("an includer's macro named '{0}' would capture this attribute; "
             "write '__{0}__'",
             Name));
}

namespace {

class HeaderReader {
public:
  HeaderReader(FileID File, Unit &U, llvm::DenseSet<SourceLocation> &Seen)
      : U(U), Seen(Seen), Tokens(rawTokensOf(File, U)) {}

  void read() {
    for (ArrayRef<Token> Rest = Tokens; Rest.size() > 3; Rest.consume_front()) {
      if (Rest[0].isAtStartOfLine())
        beginLine(Rest);
      if (isOneOf(wordOf(Rest[0]), {"__attribute__", "__attribute"}) &&
          Rest[1].is(tok::l_paren) && Rest[2].is(tok::l_paren))
        readList(Rest.drop_front(3), /*NeedsScope=*/false);
      else if (Rest[0].is(tok::l_square) && Rest[1].is(tok::l_square))
        readList(Rest.drop_front(2), /*NeedsScope=*/true);
    }
  }

private:
  void beginLine(ArrayRef<Token> Line) {
    Macro = "";
    Parameters.clear();
    if (Line[0].isNot(tok::hash) || wordOf(Line[1]) != "define")
      return;
    Macro = wordOf(Line[2]);
    if (Line[3].is(tok::l_paren) && !Line[3].hasLeadingSpace())
      for (const Token &Tok : Line.drop_front(4).take_until(
               [](const Token &Each) { return Each.is(tok::r_paren); }))
        Parameters.push_back(wordOf(Tok));
  }

  /// The standard reserves the names of its own, unscoped attributes.
  void readList(ArrayRef<Token> List, bool NeedsScope) {
    int Depth = 0;
    bool StartsItem = true;
    for (; Depth >= 0 && List.size() > 3; List.consume_front()) {
      if (StartsItem && !NeedsScope)
        check(List);
      else if (StartsItem && withoutUnderscores(wordOf(List[0])) == "gnu" &&
               List[1].is(tok::coloncolon))
        check(List.drop_front(2));
      Depth += int(List[0].isOneOf(tok::l_paren, tok::l_square)) -
               int(List[0].isOneOf(tok::r_paren, tok::r_square));
      StartsItem = Depth == 0 && List[0].is(tok::comma);
    }
  }

  bool isPlain(ArrayRef<Token> Item) const {
    return !llvm::is_contained(Parameters, wordOf(Item[0])) &&
           Item[1].isNot(tok::hashhash);
  }

  /// A definition that repeats this one must stay the same.
  bool hasTwinOutsideHeaders() const {
    Preprocessor &PP = U.preprocessor();
    const MacroDirective *Each =
        Macro.empty()
            ? nullptr
            : PP.getLocalMacroDirectiveHistory(PP.getIdentifierInfo(Macro));
    for (; Each; Each = Each->getPrevious())
      if (isa<DefMacroDirective>(Each) &&
          isa_and_nonnull<DefMacroDirective>(Each->getPrevious()) &&
          !(isHeader(U.sources().getFileID(Each->getLocation()), U) &&
            isHeader(U.sources().getFileID(Each->getPrevious()->getLocation()),
                     U)))
        return true;
    return false;
  }

  void check(ArrayRef<Token> Item) {
    StringRef Name = wordOf(Item[0]);
    if (!isPlain(Item) || !isOpenToCapture(Name, U))
      return;
    Seen.insert(Item[0].getLocation());

    SmallVector<std::optional<Edit>, 2> Edits{
        replace(U, Item[0].getLocation(), reservedForm(Name))};
    if (Name == "format" && Item.size() > 3 && isPlain(Item.drop_front(2)) &&
        isOneOf(wordOf(Item[2]), {"printf", "scanf", "strftime", "strfmon"}) &&
        !isMacro(wordOf(Item[2]), U))
      Edits.push_back(
          replace(U, Item[2].getLocation(), reservedForm(wordOf(Item[2]))));
    // If a macro has captured it already, the fix changes what the code means.
    bool IsSafe =
        isKnownAttribute(Name, U) && (Name == Macro || !isMacro(Name, U));
    U.report(
        describe(Name, Item[0].getLocation(), U)
            .offer(hasTwinOutsideHeaders()
                       ? Note{{},
                              format("'{0}' has a second definition, "
                                     "which must stay the same",
                                     Macro)}
                       : makeFix(IsSafe ? FixLevel::Safe : FixLevel::Unsafe,
                                 format("write '{0}'", reservedForm(Name)),
                                 Edits)));
  }

  Unit &U;
  llvm::DenseSet<SourceLocation> &Seen;
  std::vector<Token> Tokens;
  /// Of the `#define` that is being read.
  StringRef Macro;
  SmallVector<StringRef> Parameters;
};

} // namespace

static void checkHeaders(Unit &U) {
  const SourceManager &SM = U.sources();
  llvm::DenseSet<SourceLocation> Seen;
  llvm::DenseMap<const FileEntry *, FileID> Read;
  for (FileEntryRef Entry : llvm::make_first_range(
           llvm::make_range(SM.fileinfo_begin(), SM.fileinfo_end()))) {
    FileID File = SM.translateFile(Entry);
    if (File.isInvalid() || !isHeader(File, U))
      continue;
    Read[&Entry.getFileEntry()] = File;
    if (StringRef Text = SM.getBufferData(File);
        Text.contains("__attribute") || Text.contains("[["))
      HeaderReader(File, U, Seen).read();
  }
  // A macro may put its argument into an attribute, and may also paste it.
  for (const WrittenAttribute &Each : U.attributes().all()) {
    if (!Each.Specifier || !SM.isMacroArgExpansion(Each.NameLoc) ||
        (Each.Specifier->HasBrackets && Each.Scope != "gnu"))
      continue;
    SourceLocation Loc = SM.getSpellingLoc(Each.NameLoc);
    StringRef Spelling = textOf(U, Loc);
    if (!Spelling.starts_with("_"))
      U.noteRelevant(Each.NameLoc);
    if (Read.lookup(SM.getFileEntryForID(SM.getFileID(Loc))) ==
            SM.getFileID(Loc) &&
        Seen.insert(Loc).second && isOpenToCapture(Spelling, U))
      U.report(
          describe(Each.Name, Loc, U)
              .offer(makeFix(FixLevel::Unsafe,
                             format("write '{0}'", reservedForm(Each.Name)),
                             {replace(U, Loc, reservedForm(Each.Name))})));
  }
}

const Check checks::ReservedSpelling{
    .Name = "attr-reserved-spelling",
    .Headline = "a plain attribute name in a header, which a macro can capture",
    .Register = [](Inspection &I) { I.onEnd(checkHeaders); },
    .IsOnByDefault = false};

} // namespace attrlint

//===- Edits.cpp - From the AST to edits of the user's text ---------------===//

#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/Words.h"
#include "attrlint/Core/Text.h"

using namespace clang;

namespace attrlint {

static CharSourceRange fileRange(const Unit &U, SourceRange Range) {
  return Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Range),
                                  U.sources(), U.context().getLangOpts());
}

static std::optional<Edit> editAt(Unit &U, SourceLocation Loc, unsigned Length,
                                  std::string Text) {
  Location At = U.locate(Loc);
  if (!At || !U.isUserCode(Loc))
    return std::nullopt;
  return Edit{.At = At, .Length = Length, .Text = std::move(Text)};
}

std::optional<Edit> replace(Unit &U, SourceRange Range, std::string Text) {
  return editAt(U, fileRange(U, Range).getBegin(), textOf(U, Range).size(),
                std::move(Text));
}

/// Where a token's start or end is in a file, or an invalid location.
static SourceLocation
edgeInFile(const Unit &U, SourceLocation Token,
           decltype(Lexer::isAtStartOfMacroExpansion) IsAtEdge) {
  const SourceManager &SM = U.sources();
  while (Token.isMacroID() && SM.isMacroArgExpansion(Token))
    Token = SM.getImmediateSpellingLoc(Token);
  if (Token.isMacroID() &&
      !IsAtEdge(Token, SM, U.context().getLangOpts(), &Token))
    return {};
  return Token;
}

std::optional<Edit> insertBefore(Unit &U, SourceLocation Token,
                                 std::string Text) {
  return editAt(U, edgeInFile(U, Token, Lexer::isAtStartOfMacroExpansion), 0,
                std::move(Text));
}

std::optional<Edit> insertAfter(Unit &U, SourceLocation Token,
                                std::string Text) {
  SourceLocation Last = edgeInFile(U, Token, Lexer::isAtEndOfMacroExpansion);
  if (Last.isInvalid())
    return std::nullopt;
  return editAt(U, fileRange(U, Last).getEnd(), 0, std::move(Text));
}

StringRef textOf(const Unit &U, SourceRange Range) {
  return Lexer::getSourceText(CharSourceRange::getTokenRange(Range),
                              U.sources(), U.context().getLangOpts());
}

std::string newLineAt(const Unit &U, SourceLocation Loc) {
  auto [ID, Offset] = U.sources().getDecomposedExpansionLoc(Loc);
  StringRef Text = U.sources().getBufferData(ID);
  // With the line known, Clang finds the column without a search.
  U.sources().getLineNumber(ID, Offset);
  size_t Start = Offset + 1 - U.sources().getColumnNumber(ID, Offset);
  StringRef Line = Text.substr(Start);
  StringRef Sample = Start == 0 ? Text : Text.take_front(Start).take_back(2);
  return (Sample.detectEOL() + Line.take_front(Line.find_first_not_of(" \t")))
      .str();
}

namespace {

/// A word that only a library has may be hidden, and comes with its version.
/// Clang's own table will not do: it varies with the shortcuts of the parse.
struct UsersWords {
  explicit UsersWords(const Unit &U) {
    const SourceManager &SM = U.sources();
    llvm::DenseSet<const SrcMgr::ContentCache *> Seen;
    for (unsigned Index = 0; Index != SM.local_sloc_entry_size(); ++Index) {
      const SrcMgr::SLocEntry &Entry = SM.getLocalSLocEntry(Index);
      const SrcMgr::ContentCache *File =
          Entry.isFile() ? &Entry.getFile().getContentCache() : nullptr;
      if (!File || !File->OrigEntry || !Seen.insert(File).second ||
          !U.isUserCode(SourceLocation::getFromRawEncoding(Entry.getOffset())))
        continue;
      for (StringRef Rest = File->getBufferDataIfLoaded().value_or(""), Word;
           !(Word = takeWord(Rest)).empty();)
        All.insert(Word);
    }
  }
  llvm::DenseSet<StringRef> All;
};

} // namespace

std::string unusedName(Unit &U, StringRef Stem) {
  auto IsTaken = [&](StringRef Name) {
    return isMacro(Name, U) || U.get<UsersWords>().All.contains(Name);
  };
  std::string Name = Stem.str();
  for (unsigned Number = 2; IsTaken(Name); ++Number)
    Name = format("{0}{1}", Stem, Number);
  return Name;
}

bool isSoleDeclarator(const Unit &U, const DeclaratorDecl &Declaration) {
  const Decl *Next = Declaration.getNextDeclInContext();
  if (isa_and_nonnull<DeclaratorDecl>(Next) && !Next->isImplicit() &&
      Next->getBeginLoc() == Declaration.getBeginLoc())
    return false;
  // An earlier declarator ends in a comma.
  int Depth = 0;
  for (char C :
       textOf(U, {Declaration.getInnerLocStart(), Declaration.getLocation()})) {
    Depth +=
        int(StringRef("(<{").contains(C)) - int(StringRef(")>}").contains(C));
    if (C == ',' && Depth <= 0)
      return false;
  }
  return true;
}

FixOrRefusal makeFix(FixLevel Level, std::string Title,
                     ArrayRef<std::optional<Edit>> Edits) {
  Fix Result{Level, std::move(Title)};
  for (const std::optional<Edit> &Each : Edits) {
    if (!Each)
      return Note{{}, "the text to change comes from a macro"};
    Result.Edits.push_back(*Each);
  }
  return Result;
}

} // namespace attrlint

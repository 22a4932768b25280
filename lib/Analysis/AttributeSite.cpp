//===- AttributeSite.cpp - Where a function's attribute belongs -----------===//

#include "attrlint/Analysis/AttributeSite.h"
#include "DormantAttributes.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Words.h"
#include "attrlint/Core/Text.h"
#include "clang/AST/ASTLambda.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace clang;

namespace attrlint {

SmallVector<const FunctionDecl *, 2>
declarationsForCallers(const Unit &U, const FunctionDecl &Function) {
  SmallVector<const FunctionDecl *, 2> Result;
  for (const FunctionDecl *Each = &patternOf(Function); Each;
       Each = Each->getPreviousDecl())
    if (!Each->isImplicit())
      Result.insert(Result.begin(), Each);
  auto IsInMainFile = [&](const FunctionDecl *Each) {
    return U.isInMainFile(Each->getLocation());
  };
  if (Function.isExternallyVisible() && !llvm::all_of(Result, IsInMainFile))
    llvm::erase_if(Result, IsInMainFile);
  return Result;
}

/// From the end of what precedes the declaration to its `;` or `{`, so with
/// the macros and directives that left no trace in the AST.
static StringRef surroundingText(const Unit &U,
                                 const FunctionDecl &Declaration) {
  auto [ID, Begin] =
      U.sources().getDecomposedExpansionLoc(Declaration.getInnerLocStart());
  StringRef Text = U.sources().getBufferData(ID);
  // A macro may hide the `{`.
  if (Declaration.doesThisDeclarationHaveABody() && Declaration.getBody())
    if (auto [BodyID, Offset] = U.sources().getDecomposedExpansionLoc(
            Declaration.getBody()->getBeginLoc());
        BodyID == ID && Offset > Begin)
      Text = Text.take_front(Offset);
  size_t Start = Text.take_front(Begin).find_last_of(";{}\r\n") + 1,
         End = Text.find_first_of(";{", Begin);
  if (Start != 0 && !isVerticalWhitespace(Text[Start - 1]))
    return Text.slice(Start, End);
  // An attribute may have the line above, or three lines with its #if.
  for (unsigned Lines = 0; Lines < 3 && Start != 0; ++Lines) {
    size_t Above =
        startOfLine(Text, Text.take_front(Start - 1).rtrim('\r').size());
    StringRef Line = Text.slice(Above, Start);
    if (Line.trim().empty() || mentions(Line, "define") ||
        Line.find_first_of(";{}\\") != StringRef::npos || Line.contains("*/") ||
        Line.contains("//"))
      break;
    Start = Above;
  }
  return Text.slice(Start, End);
}

/// Before the words that lead the line of Loc, which are macros that left no
/// trace in the AST. In another build they may be what `[[...]]` must precede.
static SourceLocation beforeLeadingMacros(const Unit &U, SourceLocation Loc) {
  auto [ID, Offset] = U.sources().getDecomposedLoc(Loc);
  StringRef Text = U.sources().getBufferData(ID);
  size_t Start = Offset;
  while (Start != 0 && (isAsciiIdentifierContinue(Text[Start - 1]) ||
                        isHorizontalWhitespace(Text[Start - 1])))
    --Start;
  if (Start != 0 && !isVerticalWhitespace(Text[Start - 1]))
    return Loc;
  return Loc.getLocWithOffset(
      -static_cast<int>(Text.slice(Start, Offset).ltrim().size()));
}

/// Loc, or the use of the macro that starts with it. Invalid if it lies deeper:
/// text that is added to an argument goes wherever the macro repeats that.
static SourceLocation startInFile(const Unit &U, SourceLocation Loc) {
  if (Loc.isMacroID() && !Lexer::isAtStartOfMacroExpansion(
                             Loc, U.sources(), U.context().getLangOpts(), &Loc))
    return {};
  return Loc;
}

/// Whether one macro use stamps out Declaration and more like it.
static bool headsList(const Unit &U, const FunctionDecl &Declaration) {
  const SourceManager &SM = U.sources();
  SourceLocation Own = Declaration.getBeginLoc();
  const Decl *Next = Declaration.getNextDeclInContext();
  return Own.isMacroID() && Next &&
         SM.getExpansionLoc(Next->getBeginLoc()) == SM.getExpansionLoc(Own) &&
         SM.getSpellingLoc(Next->getBeginLoc()) == SM.getSpellingLoc(Own);
}

/// Whether `extern "C"` or a template's head stands just before Declaration.
static bool hasPreface(const FunctionDecl &Declaration) {
  const auto *Linkage =
      dyn_cast<LinkageSpecDecl>(Declaration.getLexicalDeclContext());
  return (Linkage && !Linkage->hasBraces()) ||
         Declaration.getDescribedFunctionTemplate() ||
         Declaration.getNumTemplateParameterLists() != 0;
}

static void findInsertion(Unit &U, const FunctionDecl &Declaration,
                          AttributeSite &Site) {
  SourceLocation Begin = Declaration.getInnerLocStart();
  SourceLocation Start = startInFile(U, Begin);
  if (Start.isValid() && Site.NeedsStandardSyntax && !hasPreface(Declaration))
    Start = beforeLeadingMacros(U, Start);
  // `EXPORT void f()`, where the macro starts with `extern "C"`. Only the GNU
  // form may stand among the specifiers.
  if (Start.isInvalid() && !Site.NeedsStandardSyntax &&
      Declaration.getTypeSpecStartLoc().isFileID()) {
    Start = Declaration.getTypeSpecStartLoc();
    llvm::erase_if(Site.Macros, std::mem_fn(&AttributeMacro::IsStandard));
  }
  std::optional<Edit> Before =
      Start.isValid() ? insertBefore(U, Start, "") : std::nullopt;

  if (!Before || headsList(U, Declaration))
    Site.Obstacle = "this declaration is made inside a macro";
  else if (Begin.isMacroID() && Declaration.getLocation().isMacroID() &&
           U.directives().timesRead(Begin) > 1)
    Site.Obstacle = "this file is read more than once, with other macros";
  else if (!isSoleDeclarator(U, Declaration))
    Site.Obstacle = "this declaration names several things";
  else if (Declaration.getFriendObjectKind() != Decl::FOK_None)
    Site.Obstacle = "the first declaration is a friend declaration";
  else
    Site.Insertion = Before->At;
}

AttributeSite findAttributeSite(Unit &U, const FunctionDecl &Declaration,
                                StringRef Attribute) {
  SourceLocation Loc = U.sources().getExpansionLoc(Declaration.getBeginLoc());

  AttributeSite Site{U.locate(Declaration.getLocation())};
  Site.IsExempt = !U.isUserCode(Loc) || isLambdaCallOperator(&Declaration) ||
                  Declaration.getTemplateSpecializationKind() ==
                      TSK_ExplicitSpecialization ||
                  U.get<DormantAttributes>().isIn(
                      Attribute, surroundingText(U, Declaration));
  if (Site.IsExempt)
    return Site;

  auto IsMacro = [&](StringRef Word) { return isMacro(Word, U); };
  bool IsNoreturn = Attribute == "noreturn";
  bool IsInHeader = !U.isInMainFile(Loc);
  Site.IsLoneDefinition =
      !IsInHeader && Declaration.isThisDeclarationADefinition();
  Site.NeedsUnderscores =
      IsInHeader || IsMacro(Attribute) ||
      (!IsNoreturn && llvm::any_of(ArrayRef<StringRef>{"printf", "scanf",
                                                       "strftime", "strfmon"},
                                   IsMacro));
  Site.NeedsStandardSyntax =
      IsNoreturn && U.context().getLangOpts().CPlusPlus11 &&
      !IsMacro(Attribute) && !(IsInHeader && Declaration.isInExternCContext());
  Site.Macros = U.get<AttributeMacros>().visibleAt(Attribute, Loc);
  llvm::erase_if(Site.Macros, [&](const AttributeMacro &Macro) {
    return Site.NeedsStandardSyntax && !Macro.IsStandard;
  });
  findInsertion(U, Declaration, Site);
  return Site;
}

static Edit spellFor(ArrayRef<const AttributeSite *> Views, StringRef Attribute,
                     std::vector<std::string> Arguments) {
  // A header that C reads as well takes the GNU form.
  const AttributeSite *Strictest = *llvm::min_element(
      Views, [](const AttributeSite *A, const AttributeSite *B) {
        return A->NeedsStandardSyntax < B->NeedsStandardSyntax;
      });
  bool IsStandard = Strictest->NeedsStandardSyntax;
  Edit Result{.At = Strictest->Insertion};

  std::string Name = Attribute.str();
  if (llvm::any_of(Views, [](auto *View) { return View->NeedsUnderscores; })) {
    Name = reservedForm(Name);
    if (!Arguments.empty())
      Arguments.front() = reservedForm(Arguments.front());
  }
  if (!Arguments.empty())
    Name += format("({0})", llvm::join(Arguments, ", "));
  Result.Text = IsStandard ? format("[[{0}]]", Attribute)
                           : format("__attribute__(({0}))", Name);

  for (const AttributeMacro &Macro : Strictest->Macros) {
    std::optional<std::string> Use = Macro.spell(Arguments);
    // The macro may be `[[noreturn]]` in C++, and something else in C.
    auto HasIt = [&](const AttributeSite *View) {
      return llvm::any_of(View->Macros, [&](const AttributeMacro &Own) {
        return Own.spell(Arguments) == Use;
      });
    };
    if (Use && llvm::all_of(Views, HasIt)) {
      Result.Text = *Use;
      IsStandard |= Macro.IsStandard;
      break;
    }
  }
  Result.Order = IsStandard ? Edit::First : Edit::Any;
  Result.Text += ' ';
  return Result;
}

FixOrRefusal addAttribute(ArrayRef<const AttributeSite *> Sites,
                          StringRef Attribute,
                          ArrayRef<std::string> Arguments) {
  std::map<Location, SmallVector<const AttributeSite *, 1>> ByDeclaration;
  for (const AttributeSite *Site : Sites) {
    if (!Site->Insertion)
      return Note{Site->Name, Site->Obstacle};
    ByDeclaration[Site->Name].push_back(Site);
  }
  Fix Result;
  for (const auto &[Name, Views] : ByDeclaration)
    Result.Edits.push_back(spellFor(Views, Attribute, Arguments));
  Result.Title =
      format("add {0}", StringRef(Result.Edits.front().Text).rtrim());
  return Result;
}

} // namespace attrlint

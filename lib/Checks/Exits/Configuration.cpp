//===- Configuration.cpp - What other builds may change -------------------===//

#include "Configuration.h"
#include "attrlint/Core/Text.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace attrlint {

namespace {

/// By the place in a macro's body: whether the macro has another definition.
struct VariableMacros {
  explicit VariableMacros(Unit &) {}
  llvm::DenseMap<SourceLocation, bool> Known;
};

struct StandIns {
  explicit StandIns(Unit &) {}
  llvm::DenseMap<const Decl *, bool> Known;
};

} // namespace

/// Whether Text has a macro or a function body called Name, and not just a
/// prototype or a call.
static bool defines(StringRef Text, StringRef Name) {
  for (size_t At = Text.find(Name); At != StringRef::npos;
       At = Text.find(Name, At + 1)) {
    StringRef Rest = Text.substr(At + Name.size());
    if (!Rest.empty() && isAsciiIdentifierContinue(Rest.front()))
      continue;
    if (Text.take_front(At).rtrim().ends_with("define") ||
        Rest.find('{') < Rest.find(';'))
      return true;
  }
  return false;
}

Configuration::Configuration(const FunctionDecl &Function, Unit &U)
    : Function(Function), U(U),
      Conditionals(U.directives().conditionalsIn(Function.getSourceRange())) {}

bool Configuration::hidesControlFlow() const {
  const Directives &Preprocessing = U.directives();
  for (SourceRange Branch :
       Preprocessing.skippedIn(Function.getSourceRange())) {
    // Without the directives, whose words are `if` and `else` too.
    SmallVector<StringRef> Lines;
    Preprocessing.textOf(Branch).split(Lines, '\n');
    for (StringRef Line : Lines)
      for (StringRef Word : {"return", "goto", "break", "case", "default"})
        if (!Line.ltrim().starts_with("#") && mentions(Line, Word))
          return true;
    // `if (x)` just before `#endif` governs what follows.
    for (StringRef Line : llvm::reverse(Lines)) {
      if (Line = Line.trim(); Line.empty() || Line.starts_with("#"))
        continue;
      if (Line.ends_with(")") || Line.ends_with("else") || Line.ends_with("{"))
        return true;
      break;
    }
  }
  return hasStandIn(Function);
}

bool Configuration::isConditional(const Stmt &Statement) const {
  if (Conditionals.empty())
    return false;
  SourceLocation Loc = U.sources().getExpansionLoc(Statement.getBeginLoc());
  return llvm::any_of(Conditionals, [&](SourceRange Group) {
    return Group.fullyContains(Loc);
  });
}

bool Configuration::comesFromVariableMacro(SourceLocation Loc) const {
  auto &Known = U.get<VariableMacros>().Known;
  return U.directives().passesThroughMacro(
      Loc, [&](StringRef Name, SourceLocation InBody) {
        auto [Entry, IsNew] = Known.try_emplace(InBody);
        if (IsNew)
          Entry->second = U.directives().hasOtherDefinition(Name, InBody);
        return Entry->second;
      });
}

bool Configuration::hasStandIn(const FunctionDecl &Callee) const {
  auto [Entry, IsNew] =
      U.get<StandIns>().Known.try_emplace(Callee.getCanonicalDecl());
  if (!IsNew || !Callee.getIdentifier())
    return Entry->second;
  const SourceManager &SM = U.sources();
  const Directives &Preprocessing = U.directives();
  StringRef Name = Callee.getName();
  auto IsReplaced = [&](const FunctionDecl *Declaration) {
    SourceLocation Loc = SM.getExpansionLoc(Declaration->getLocation());
    if (Declaration->isImplicit() || !U.isUserCode(Loc) ||
        !Preprocessing.hasOtherDefinition(Name, Loc))
      return false;
    FileID File = SM.getFileID(Loc);
    return llvm::any_of(Preprocessing.skippedIn({SM.getLocForStartOfFile(File),
                                                 SM.getLocForEndOfFile(File)}),
                        [&](SourceRange Branch) {
                          return defines(Preprocessing.textOf(Branch), Name);
                        });
  };
  return Entry->second = llvm::any_of(Callee.redecls(), IsReplaced);
}

bool Configuration::isFixed(const Expr &Test, SourceLocation Keyword) const {
  const Expr *Core = Test.IgnoreParenCasts();
  if (!isa<IntegerLiteral, CXXBoolLiteralExpr>(Core))
    return false;
  const SourceManager &SM = U.sources();
  SourceLocation Loc = Core->getExprLoc();
  // In C, `true` is a macro, and yet no option.
  return SM.getFileID(SM.getTopMacroCallerLoc(Loc)) == SM.getFileID(Keyword) ||
         SM.getTopMacroCallerLoc(Loc).isFileID() ||
         Lexer::getImmediateMacroName(Loc, SM, U.context().getLangOpts())
             .equals_insensitive("true");
}

} // namespace attrlint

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

} // namespace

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
  return Function.getIdentifier() &&
         Preprocessing.hasOtherDefinition(Function.getName(),
                                          Function.getLocation());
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

bool Configuration::isFixed(const Expr &Test, SourceLocation Keyword) const {
  const Expr *Core = Test.IgnoreParenCasts();
  if (!isa<IntegerLiteral, CXXBoolLiteralExpr>(Core))
    return false;
  const SourceManager &SM = U.sources();
  SourceLocation Loc = Core->getExprLoc();
  // `true` may be a macro of the C library.
  return SM.getFileID(SM.getTopMacroCallerLoc(Loc)) == SM.getFileID(Keyword) ||
         SM.getTopMacroCallerLoc(Loc).isFileID() ||
         (SM.isInSystemMacro(Loc) &&
          Lexer::getImmediateMacroName(Loc, SM, U.context().getLangOpts()) ==
              "true");
}

} // namespace attrlint

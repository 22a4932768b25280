//===- FormatArg.cpp - A format_arg that names the wrong parameter --------===//

#include "Facts.h"
#include "Inspection.h"
#include "Mismatches.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/TokenConstant.h"
#include "attrlint/Analysis/Words.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace attrlint {

using checks::FormatMismatch;

namespace {

AST_MATCHER_P(FunctionDecl, hasAttributes, const Unit *, U) {
  return Node.doesThisDeclarationHaveABody() &&
         (Node.hasAttr<FormatArgAttr>() ||
          !U->attributes().ofDeclaration(Node.getLocation()).empty());
}

} // namespace

/// The one parameter that the function's results come from, or null.
static const ParmVarDecl *returnedParameter(const Body &Code) {
  const ParmVarDecl *Returned = nullptr;
  SmallVector<const Expr *> Results;
  for (const Stmt *Node : Code.nodes())
    if (const auto *Return = dyn_cast<ReturnStmt>(Node);
        Return && Return->getRetValue())
      Results.push_back(Return->getRetValue());
  while (!Results.empty()) {
    const Expr *Result = Results.pop_back_val();
    if (const auto *Choice =
            dyn_cast<ConditionalOperator>(Result->IgnoreParenCasts())) {
      Results.append({Choice->getLHS(), Choice->getRHS()});
    } else if (const ParmVarDecl *Parameter =
                   formatParameterIn(*Result, Code)) {
      if (Returned && Returned != Parameter)
        return nullptr;
      Returned = Parameter;
    }
  }
  return Returned;
}

static void checkFormatArg(const Body &Code) {
  Unit &U = Code.unit();
  if (!Code.function() || !Code.function()->getReturnType()->isPointerType())
    return;
  for (const FunctionDecl *Declaration : Code.function()->redecls()) {
    auto Written = llvm::filter_to_vector(
        U.attributes().ofDeclaration(Declaration->getLocation()),
        [](const WrittenAttribute &A) {
          return A.Name == "format_arg" && A.Arguments.size() == 1;
        });
    // With two, as on ngettext, either may be the result.
    const ParmVarDecl *Returned =
        Written.size() == 1 ? returnedParameter(Code) : nullptr;
    if (!Returned || !U.isUserCode(Written[0].NameLoc) ||
        !isSoleDeclarator(U, *Declaration))
      continue;
    ArrayRef<Token> Tokens = Written[0].Arguments.front();
    int64_t Right =
        Returned->getFunctionScopeIndex() + firstParameterNumber(*Declaration);
    int64_t Given =
        evaluateTokens(Tokens, U.preprocessor(), U.context()).value_or(Right);
    if (Given != Right)
      U.report(
          FormatMismatch
              .defect(
                  U.locate(Written[0].NameLoc),
                  format("format_arg({0}) on '{1}' names the wrong parameter",
                         Given, Declaration->getNameAsString()))
              .note(U.locate(Returned->getLocation()),
                    "the result comes from this one")
              .offer(makeFix(
                  FixLevel::Safe, format("use format_arg({0})", Right),
                  {replace(U, rangeOf(Tokens), std::to_string(Right))})));
  }
}

void checkFormatArgs(Inspection &I) {
  I.lookAround(functionDecl(hasAttributes(&I.unit())));
  I.onBody(checkFormatArg);
}

} // namespace attrlint

//===- TokenConstant.cpp - The value of tokens that have no AST -----------===//

#include "attrlint/Analysis/TokenConstant.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Constants.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/OperatorPrecedence.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace clang;

namespace attrlint {

using Number = std::optional<int64_t>;

Meaning meaningOf(const NamedDecl *Declaration) {
  if (!Declaration || Declaration->isInvalidDecl())
    return {};
  const ASTContext &Context = Declaration->getASTContext();
  if (const auto *Type = dyn_cast<TypeDecl>(Declaration))
    return {Context.getTypeDeclType(Type), /*IsType=*/true};
  if (const auto *Constant = dyn_cast<EnumConstantDecl>(Declaration))
    return {Constant->getType(), false, Constant->getInitVal().tryExtValue()};
  const auto *Variable = dyn_cast<VarDecl>(Declaration);
  if (!Variable)
    return {};
  bool IsConstant =
      Variable->getType().isConstQualified() && Variable->getInit();
  return {Variable->getType(), false,
          IsConstant ? constantOf(*Variable->getInit(), Context) : Number()};
}

static Number apply(tok::TokenKind Operator, int64_t Left, int64_t Right) {
  bool IsShift = Right >= 0 && Right < 63;
  switch (Operator) {
  case tok::plus:
    return llvm::checkedAdd(Left, Right);
  case tok::minus:
    return llvm::checkedSub(Left, Right);
  case tok::star:
    return llvm::checkedMul(Left, Right);
  case tok::slash:
    return Right > 0 ? Left / Right : Number();
  case tok::percent:
    return Right > 0 ? Left % Right : Number();
  case tok::lessless:
    return IsShift ? llvm::checkedMul(Left, int64_t(1) << Right) : Number();
  case tok::greatergreater:
    return IsShift ? Left >> Right : Number();
  case tok::pipe:
    return Left | Right;
  case tok::amp:
    return Left & Right;
  default:
    return std::nullopt;
  }
}

namespace {

class Evaluator {
public:
  Evaluator(ArrayRef<Token> Tokens, Preprocessor &PP, const ASTContext &Context,
            NameLookup LookUp)
      : Rest(Tokens), PP(PP), Context(Context), LookUp(LookUp) {}

  Number evaluate() {
    Number Result = binary(prec::InclusiveOr);
    return Rest.empty() ? Result : Number();
  }

private:
  bool at(tok::TokenKind Kind) const {
    return !Rest.empty() && Rest.front().is(Kind);
  }
  bool take(tok::TokenKind Kind) {
    return at(Kind) && Rest.consume_front().is(Kind);
  }
  Meaning takeName(bool IsTag = false) {
    if (!at(tok::identifier) || !LookUp)
      return {};
    return LookUp(Rest.consume_front().getIdentifierInfo(), IsTag);
  }

  Number binary(int Least) {
    Number Left = operand();
    while (Left && !Rest.empty()) {
      tok::TokenKind Operator = Rest.front().getKind();
      int Level = getBinOpPrecedence(Operator, true, true);
      if (Level < Least)
        break;
      Rest.consume_front();
      Number Right = binary(Level + 1);
      Left = Right ? apply(Operator, *Left, *Right) : Number();
    }
    return Left;
  }

  Number operand() {
    if (at(tok::numeric_constant))
      return literal();
    if (take(tok::minus)) {
      Number Value = operand();
      return Value ? llvm::checkedSub(int64_t(0), *Value) : Value;
    }
    if (take(tok::l_paren)) {
      Number Value = binary(prec::InclusiveOr);
      return take(tok::r_paren) ? Value : Number();
    }
    bool IsSize = take(tok::kw_sizeof);
    if (!IsSize && !take(tok::kw_alignof) && !take(tok::kw__Alignof) &&
        !take(tok::kw___alignof))
      return takeName().Value;
    bool HasParentheses = take(tok::l_paren);
    QualType Type = type();
    if (Type.isNull() || (HasParentheses && !take(tok::r_paren)) ||
        sizeOf(Type, Context) == 0)
      return std::nullopt;
    return IsSize ? sizeOf(Type, Context) : alignmentOf(Type, Context);
  }

  Number literal() {
    SmallString<32> Buffer;
    int64_t Value = 0;
    if (PP.getSpelling(Rest.consume_front(), Buffer)
            .rtrim("uUlL")
            .getAsInteger(0, Value))
      return std::nullopt;
    return Value;
  }

  /// A type, or the name of a variable.
  QualType type() {
    bool IsTag =
        take(tok::kw_struct) || take(tok::kw_union) || take(tok::kw_enum);
    QualType Type = at(tok::identifier) ? takeName(IsTag).Type : builtinType();
    while (take(tok::star))
      Type = Context.VoidPtrTy;
    return Type;
  }

  QualType builtinType() {
    QualType Type;
    if (take(tok::kw_unsigned) || take(tok::kw_signed))
      Type = Context.IntTy;
    if (take(tok::kw_long)) {
      if (take(tok::kw_double))
        return Context.LongDoubleTy;
      Type = take(tok::kw_long) ? Context.LongLongTy : Context.LongTy;
    }
    for (auto [Keyword, Named] : {std::pair{tok::kw_char, Context.CharTy},
                                  {tok::kw_short, Context.ShortTy},
                                  {tok::kw_float, Context.FloatTy},
                                  {tok::kw_double, Context.DoubleTy}})
      if (take(Keyword))
        Type = Named;
    if (take(tok::kw_int) && Type.isNull())
      return Context.IntTy;
    return take(tok::kw_void) ? Context.VoidTy : Type;
  }

  ArrayRef<Token> Rest;
  Preprocessor &PP;
  const ASTContext &Context;
  NameLookup LookUp;
};

} // namespace

Number evaluateTokens(ArrayRef<Token> Tokens, Preprocessor &PP,
                      const ASTContext &Context, NameLookup LookUp) {
  return Evaluator(Tokens, PP, Context, LookUp).evaluate();
}

} // namespace attrlint

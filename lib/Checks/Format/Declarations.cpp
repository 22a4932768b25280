//===- Declarations.cpp - Format attributes as declared -------------------===//

#include "Facts.h"
#include "Inspection.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/TokenConstant.h"
#include "attrlint/Analysis/Words.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace attrlint {

static bool isVaList(QualType Type, const ASTContext &Context) {
  // Where va_list is a plain pointer, only the typedef tells it from one.
  if (!Context.getBuiltinVaListType()->isPointerType())
    return Context.hasSameUnqualifiedType(
        Context.getAdjustedParameterType(Type),
        Context.getAdjustedParameterType(Context.getBuiltinVaListType()));
  for (; const auto *Typedef = Type->getAs<TypedefType>();
       Type = Typedef->desugar())
    if (Typedef->getDecl() == Context.getBuiltinVaListDecl())
      return true;
  return false;
}

Signature signatureOf(const FunctionDecl &Function) {
  Signature Shape{.Base = firstParameterNumber(Function)};
  for (const ParmVarDecl *Parameter : Function.parameters())
    Shape.Parameters.push_back(
        isVaList(Parameter->getOriginalType(), Function.getASTContext())
            ? Signature::List
            : Signature::kindOf(Parameter->getType()));
  Shape.HasPack = endsInPack(Function);
  if (Shape.HasPack)
    Shape.FirstVariadic = std::min(patternOf(Function).getNumParams() - 1,
                                   Function.getNumParams());
  else if (Function.isVariadic())
    Shape.FirstVariadic = Function.getNumParams();
  return Shape;
}

std::vector<std::string> Signature::spell(const FormatUse &Use) const {
  return {nameOf(Use.Kind).str(), std::to_string(Use.Format + Base),
          std::to_string(Use.FirstArgument ? *Use.FirstArgument + Base : 0)};
}

std::optional<unsigned> WrittenFormat::parameter() const {
  uint64_t Index = Format - Shape.Base;
  if (Index >= Shape.Parameters.size() ||
      Shape.Parameters[Index] != Signature::String)
    return std::nullopt;
  return Index;
}

static std::optional<WrittenFormat> read(const WrittenAttribute &Attribute,
                                         const FormatAttr *Accepted, Unit &U) {
  ArrayRef<ArrayRef<Token>> Arguments = Attribute.Arguments;
  if (Attribute.Name != "format" || Arguments.size() != 3 ||
      Arguments[0].front().isNot(tok::identifier))
    return std::nullopt;
  auto Kind =
      parseArchetype(Arguments[0].front().getIdentifierInfo()->getName());
  auto Format =
      Accepted ? Accepted->getFormatIdx()
               : evaluateTokens(Arguments[1], U.preprocessor(), U.context());
  auto First =
      Accepted ? Accepted->getFirstArg()
               : evaluateTokens(Arguments[2], U.preprocessor(), U.context());
  if (!Kind || !Format || !First)
    return std::nullopt;

  WrittenFormat Result{.At = U.locate(Attribute.NameLoc),
                       .Kind = *Kind,
                       .Format = *Format,
                       .First = *First};
  for (auto [Slot, Tokens] : llvm::zip(Result.Slots, Arguments))
    Slot = replace(U, rangeOf(Tokens), "");
  SourceLocation Spelling =
      U.sources().getSpellingLoc(Arguments[1].front().getLocation());
  Result.FirstFollowsFormat = llvm::any_of(Arguments[2], [&](const Token &Tok) {
    return Tok.is(tok::numeric_constant) &&
           U.sources().getSpellingLoc(Tok.getLocation()) == Spelling;
  });
  return Result;
}

std::vector<WrittenFormat> writtenFormats(const FunctionDecl &Declaration,
                                          Unit &U) {
  std::vector<WrittenFormat> Result;
  for (const WrittenAttribute &Attribute :
       U.attributes().ofDeclaration(Declaration.getLocation())) {
    const FormatAttr *Accepted = nullptr;
    for (const auto *Each : Declaration.specific_attrs<FormatAttr>())
      if (Each->getLocation() == Attribute.Begin ||
          Each->getLocation() == Attribute.NameLoc)
        Accepted = Each;
    std::optional<WrittenFormat> Written = read(Attribute, Accepted, U);
    // In `void f(...) FORMAT, g(...)` it may belong to the other.
    if (!Written || (!Accepted && !isSoleDeclarator(U, Declaration)))
      continue;
    Written->Function = U.get<Functions>().refTo(Declaration);
    Written->Name = U.locate(Declaration.getLocation());
    Written->Shape = signatureOf(Declaration);
    Written->IsOnDefinition = Declaration.isThisDeclarationADefinition();
    Result.push_back(std::move(*Written));
  }
  return Result;
}

namespace {

struct SeenFunctions {
  explicit SeenFunctions(Unit &) {}
  /// Each function, with the last declaration that was seen.
  llvm::DenseSet<std::pair<const Decl *, const Decl *>> Done;
};

AST_MATCHER_P(FunctionDecl, hasWrittenFormat, const Unit *, U) {
  return !Node.isTemplated() &&
         !U->attributes().ofDeclaration(Node.getLocation()).empty();
}

AST_MATCHER(FunctionDecl, mayBeWrapper) {
  return Node.doesThisDeclarationHaveABody() &&
         (Node.isVariadic() ||
          (Node.getNumParams() > 1 &&
           isVaList(Node.parameters().back()->getOriginalType(),
                    Node.getASTContext())));
}

AST_MATCHER(CallExpr, mayBeUnchecked) {
  const FunctionDecl *Callee = Node.getDirectCallee();
  return Callee && Callee->isVariadic() && !Callee->hasAttr<FormatAttr>() &&
         !Callee->isImplicit();
}

} // namespace

void recordSeenDeclaration(const FunctionDecl &Function, Unit &U) {
  auto Declarations = declarationsForCallers(U, Function);
  if (Declarations.empty() ||
      !U.get<SeenFunctions>()
           .Done.insert({Function.getCanonicalDecl(), Declarations.back()})
           .second)
    return;
  SeenDeclaration Seen{U.get<Functions>().refTo(Function),
                       findAttributeSite(U, *Declarations.front(), "format")};
  // `const Char *` is a wide string in another instantiation.
  Seen.Site.IsExempt |=
      llvm::count(signatureOf(Function).Parameters, Signature::String) !=
      llvm::count(signatureOf(patternOf(Function)).Parameters,
                  Signature::String);
  int Base = static_cast<int>(firstParameterNumber(Function));
  for (const FunctionDecl *Each : Declarations) {
    for (const WrittenFormat &Written : writtenFormats(*Each, U))
      Seen.Attributes.emplace_back(Written.Kind, Written.parameter());
    // These may come from a typedef, or name another dialect.
    for (const auto *Accepted : Each->specific_attrs<FormatAttr>())
      if (!Accepted->isImplicit() || Each->getBuiltinID() != 0)
        Seen.Attributes.emplace_back(
            parseArchetype(Accepted->getType()->getName())
                .value_or(Archetype::Printf),
            Accepted->getFormatIdx() - Base);
  }
  U.record(std::move(Seen));
}

static void recordWritten(Unit &U, const FunctionDecl &Declaration) {
  for (WrittenFormat &Written : writtenFormats(Declaration, U))
    U.record(std::move(Written));
}

void gatherFormatFacts(Inspection &I) {
  I.onMatch<FunctionDecl>(functionDecl(hasWrittenFormat(&I.unit())),
                          recordWritten);
  I.lookAround(functionDecl(mayBeWrapper()));
  I.lookAround(callExpr(mayBeUnchecked()));
  I.onBody(recordForwards);
  I.onBody(recordCalls);
}

} // namespace attrlint

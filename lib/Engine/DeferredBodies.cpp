//===- DeferredBodies.cpp - Function bodies that are parsed on demand -----===//

#include "DeferredBodies.h"
#include "LaterNames.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/EnterExpressionEvaluationContext.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace attrlint {

const Token &DeferredBodies::firstToken() {
  markLast();
  // The parser introduces itself to no one but the preprocessor.
  return static_cast<Parser *>(S.getPreprocessor().getCodeCompletionHandler())
      ->getCurToken();
}

ArrayRef<Token> DeferredBodies::read() {
  Preprocessor &PP = S.getPreprocessor();
  Taken = {firstToken()};
  if (!Taken.front().isOneOf(tok::l_brace, tok::colon))
    return {};
  bool IsInBody = Taken.front().is(tok::l_brace);
  OpeningBrace = 0;
  for (int Depth = int(IsInBody); !IsInBody || Depth != 0;) {
    tok::TokenKind Before = Taken.back().getKind();
    Token &Next = Taken.emplace_back();
    PP.Lex(Next);
    // A pragma takes effect when it is parsed.
    if (Next.is(tok::eof) || Next.isAnnotation())
      return {};
    // What follows `decltype(a)` would pass for the body.
    if (!IsInBody && Next.is(tok::kw_decltype))
      return {};
    // In `: a{1}, b(2) {`, the brace of an initialiser follows a name.
    if (!IsInBody && Depth == 0 && Next.is(tok::l_brace) &&
        llvm::is_contained({tok::r_paren, tok::r_brace, tok::ellipsis},
                           Before)) {
      IsInBody = true;
      OpeningBrace = Taken.size() - 1;
    }
    if (Next.is(tok::l_brace) || (!IsInBody && Next.is(tok::l_paren)))
      ++Depth;
    else if (Next.is(tok::r_brace) || (!IsInBody && Next.is(tok::r_paren)))
      --Depth;
  }
  return Taken;
}

void DeferredBodies::enter(ArrayRef<Token> Tokens) {
  if (!Tokens.empty())
    S.getPreprocessor().EnterTokenStream(Tokens, /*DisableMacroExpansion=*/true,
                                         /*IsReinject=*/true);
}

void DeferredBodies::putBack() {
  enter(ArrayRef(Taken).drop_front().copy(Storage));
}

void DeferredBodies::defer(Decl &Owner, ArrayRef<NamedDecl *> Visible,
                           const SkippedText *Unread) {
  ArrayRef<Token> Tokens;
  if (!Unread)
    Tokens = ArrayRef(Taken).copy(Storage);
  Waiting.try_emplace(Owner.getAsFunction(),
                      Deferred{&Owner, Tokens, Unread, Visible,
                               S.getCurFPFeatures(),
                               S.AlignPackStack.CurrentValue});
  Unmarked = Owner.getAsFunction();
  if (Unread)
    return;
  // The parser gets the initialisers and an empty body to skip.
  Taken.erase(Taken.begin() + ptrdiff_t(OpeningBrace) + 1, Taken.end() - 1);
  putBack();
}

/// Unlike a skipped body, one that is parsed late counts as a body.
static void markAsLate(FunctionDecl &Function) {
  Function.setHasSkippedBody(false);
  Function.setLateTemplateParsed(true);
}

void DeferredBodies::noteSkipped(FunctionDecl &Instance) {
  Waiting.try_emplace(&Instance,
                      Deferred{.Packing = S.AlignPackStack.CurrentValue});
  markAsLate(Instance);
}

void DeferredBodies::markLast() {
  FunctionDecl *Last = std::exchange(Unmarked, nullptr);
  if (!Last)
    return;
  const Deferred &Body = Waiting.at(Last);
  Last->setRangeEnd(Body.Unread ? Body.Unread->Braces.getEnd()
                                : Body.Tokens.back().getLocation());
  // Clang would want the tokens of a template whenever it instantiates it.
  if (!Last->isTemplated())
    markAsLate(*Last);
}

void DeferredBodies::endUnit() {
  markLast();
  HasEnded = true;
}

void DeferredBodies::parseTokens(FunctionDecl &Function, const Deferred &Body) {
  auto Swap = [&](bool ToEarlier) {
    for (NamedDecl *Earlier : Body.Visible) {
      NamedDecl *Latest = Earlier->getMostRecentDecl();
      if (Latest == Earlier || isa<TagDecl>(Earlier))
        continue;
      if (llvm::is_contained(S.IdResolver.decls(Earlier->getDeclName()),
                             ToEarlier ? Latest : Earlier)) {
        S.IdResolver.RemoveDecl(ToEarlier ? Latest : Earlier);
        S.IdResolver.AddDecl(ToEarlier ? Earlier : Latest);
      }
    }
  };
  llvm::SaveAndRestore Packing(S.AlignPackStack.CurrentValue, Body.Packing);
  LateParsedTemplate Late{Body.Unread ? Body.Unread->expand(S.getPreprocessor())
                                      : CachedTokens(Body.Tokens),
                          Body.Owner, Body.FloatingPoint};
  // The parser adds them again.
  for (ParmVarDecl *Parameter : Function.parameters())
    if (Function.containsDecl(Parameter))
      Function.removeDecl(Parameter);
  markAsLate(Function);
  Swap(/*ToEarlier=*/true);
  S.LateTemplateParser(S.OpaqueParser, Late);
  Swap(/*ToEarlier=*/false);
  // As for any error in a late body, the host parses the unit again, plainly.
  if (usesLaterName(Function))
    S.Diags.Report(Function.getLocation(),
                   S.Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                           "this body cannot be parsed late"));
}

void DeferredBodies::parse(const FunctionDecl &Definition) {
  auto Found = Waiting.find(&Definition);
  if (!HasEnded || Found == Waiting.end())
    return;
  Deferred Body = Found->second;
  Waiting.erase(Found);
  auto &Function = const_cast<FunctionDecl &>(Definition);
  llvm::SaveAndRestore Scope(S.TUScope, S.getCurScope());
  Sema::ContextRAII Context(S, S.Context.getTranslationUnitDecl());
  EnterExpressionEvaluationContext Evaluated(
      S, Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
  if (Body.Owner) {
    ParsedLate.push_back(Body.Owner);
    parseTokens(Function, Body);
  } else {
    parse(*Function.getTemplateInstantiationPattern());
    Function.setLateTemplateParsed(false);
    S.InstantiateFunctionDefinition(Function.getPointOfInstantiation(),
                                    &Function);
  }
  S.DefineUsedVTables();
  S.PerformPendingInstantiations();
}

} // namespace attrlint

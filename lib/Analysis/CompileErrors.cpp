//===- CompileErrors.cpp - The errors of a parse --------------------------===//

#include "attrlint/Analysis/CompileErrors.h"
#include "attrlint/Analysis/GccDialect.h"
#include "attrlint/Analysis/TokenConstant.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace attrlint {

ASTContext &CompileErrors::listenTo(Sema &S) {
  Parse = &S;
  Diags = &S.getDiagnostics();
  Client = Diags->getClient();
  OwnedClient = Diags->takeClient();
  Diags->setClient(this, /*ShouldOwnClient=*/false);
  return S.getASTContext();
}

void CompileErrors::stopListening() {
  if (!Client)
    return;
  bool WasOwned = OwnedClient.release() != nullptr;
  Diags->setClient(std::exchange(Client, nullptr), WasOwned);
}

/// What Name means as a parameter of the template that Instance comes from.
static std::optional<Meaning> templateArgument(const Decl *Instance,
                                               const IdentifierInfo *Name) {
  const TemplateDecl *Template = nullptr;
  const TemplateArgumentList *Arguments = nullptr;
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Instance)) {
    if (isa<ClassTemplateDecl *>(Class->getSpecializedTemplateOrPartial()))
      Template = Class->getSpecializedTemplate();
    Arguments = &Class->getTemplateArgs();
  } else if (const auto *Function = dyn_cast<FunctionDecl>(Instance)) {
    Template = Function->getPrimaryTemplate();
    Arguments = Function->getTemplateSpecializationArgs();
  }
  if (!Template)
    return std::nullopt;
  for (auto [Parameter, Argument] :
       llvm::zip(*Template->getTemplateParameters(), Arguments->asArray())) {
    if (Parameter->getIdentifier() != Name)
      continue;
    if (Argument.getKind() == TemplateArgument::Type)
      return Meaning{.Type = Argument.getAsType(), .IsType = true};
    if (Argument.getKind() == TemplateArgument::Integral)
      return Meaning{.Type = Argument.getIntegralType(),
                     .Value = Argument.getAsIntegral().tryExtValue()};
  }
  return std::nullopt;
}

CompileError CompileErrors::describe(const Diagnostic &Info) const {
  CompileError Result{Info.getID(), Info.getLocation()};
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  Result.Message = Message.str();
  if (Parse->inTemplateInstantiation()) {
    const auto &Innermost = Parse->CodeSynthesisContexts.back();
    Result.Instantiation = dyn_cast_or_null<NamedDecl>(Innermost.Entity);
    Result.InstantiatedAt = Innermost.PointOfInstantiation;
  }

  SourceLocation Argument =
      Info.getNumRanges() ? Info.getRange(0).getBegin() : SourceLocation();
  auto Found = Attributes.findArgument(Result.Loc, Argument);
  if (!Found)
    return Result;
  // Names must be looked up now, while their scope is open.
  auto LookUp = [&](IdentifierInfo *Name, bool IsTag) -> Meaning {
    if (Result.Instantiation)
      return templateArgument(Result.Instantiation, Name).value_or(Meaning());
    return meaningOf(Parse->LookupSingleName(Parse->getCurScope(), Name, {},
                                             IsTag ? Sema::LookupTagName
                                                   : Sema::LookupOrdinaryName));
  };
  auto [Attribute, Index] = *Found;
  Result.About = {Attribute, Index,
                  evaluateTokens(Attributes.all()[Attribute].Arguments[Index],
                                 Parse->getPreprocessor(),
                                 Parse->getASTContext(), LookUp)};
  return Result;
}

void CompileErrors::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                     const Diagnostic &Info) {
  Client->HandleDiagnostic(Level, Info);
  HasFatal |= Level == DiagnosticsEngine::Fatal;
  // A warning under -Werror leaves the AST whole.
  if (Level < DiagnosticsEngine::Error || Info.getLocation().isInvalid() ||
      Diags->getDiagnosticIDs()->isWarningOrExtension(Info.getID()) ||
      isAboutNakedBody(Info))
    return;
  Errors.push_back(describe(Info));
  if (!Errors.back().About)
    Damage.insert(Info.getSourceManager().getExpansionLoc(Info.getLocation()));
}

bool CompileErrors::damages(SourceRange Range) const {
  if (Damage.empty())
    return false;
  CharSourceRange Text = Diags->getSourceManager().getExpansionRange(Range);
  auto First = Damage.lower_bound(Text.getBegin());
  return First != Damage.end() && !(Text.getEnd() < *First);
}

} // namespace attrlint

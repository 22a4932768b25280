//===- PreludeGuard.cpp - Whether a file can tell that it has a prelude ---===//

#include "PreludeGuard.h"
#include "attrlint/Analysis/FileScope.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace attrlint {

void PreludeGuard::endHeaders() {
  if (!std::exchange(IsInPrelude, false))
    return;
  for (const auto &Each : Compiler.getPreprocessor().getIdentifierTable())
    Words.insert(Each.second);
}

bool PreludeGuard::isUnreached(SourceLocation Loc) const {
  auto Found =
      Headers.find(SM.getFileEntryForID(SM.getFileID(SM.getExpansionLoc(Loc))));
  return Found != Headers.end() && !Found->second.IsReached;
}

void PreludeGuard::reach(const FileEntry *File) {
  auto Found = Headers.find(File);
  if (Found == Headers.end() || std::exchange(Found->second.IsReached, true))
    return;
  IsNoticed |= HasPrepared || Compiler.getSema().AlignPackStack.hasValue();
  for (const FileEntry *Next : Found->second.Includes)
    reach(Next);
}

void PreludeGuard::LexedFileChanged(FileID ID, LexedFileChangeReason Reason,
                                    SrcMgr::CharacteristicKind, FileID,
                                    SourceLocation) {
  if (const FileEntry *File = SM.getFileEntryForID(ID);
      File && IsInPrelude && Reason == LexedFileChangeReason::EnterFile)
    Headers.try_emplace(File);
}

void PreludeGuard::InclusionDirective(SourceLocation HashLoc, const Token &,
                                      StringRef, bool, CharSourceRange,
                                      OptionalFileEntryRef File, StringRef,
                                      StringRef, const Module *, bool,
                                      SrcMgr::CharacteristicKind) {
  if (!File)
    return;
  if (!IsInPrelude)
    return reach(*File);
  // The project may have a header that stands in for the library's.
  IsNoticed |= !SrcMgr::isSystem(
      Compiler.getPreprocessor().getHeaderSearchInfo().getFileDirFlavor(*File));
  if (const FileEntry *Own = SM.getFileEntryForID(SM.getFileID(HashLoc)))
    Headers[Own].Includes.push_back(*File);
}

/// By such macros the C library's headers tell each other what is declared.
static bool isInternal(StringRef Name) {
  return Name.starts_with("_") && !Name.starts_with("__cpp_") &&
         !Name.starts_with("__GLIBC");
}

void PreludeGuard::noteUse(const Token &Name, const MacroDefinition &Macro) {
  if (!IsInPrelude && OwnMacros.contains(Name.getIdentifierInfo()) && Macro &&
      isUnreached(Macro.getMacroInfo()->getDefinitionLoc()) &&
      !(isInternal(Name.getIdentifierInfo()->getName()) &&
        SM.isInSystemHeader(SM.getSpellingLoc(Name.getLocation()))))
    IsNoticed = true;
}

/// As _FILE_OFFSET_BITS does, and the guard of a header does not.
static bool selectsFeature(StringRef Name) {
  return Name.starts_with("_") && !Name.ends_with("_H");
}

void PreludeGuard::noteChange(const Token &Name, bool IsRedundant) {
  const IdentifierInfo *Word = Name.getIdentifierInfo();
  if (IsInPrelude)
    OwnMacros.insert(Word);
  else if (!IsRedundant && Words.contains(Word))
    HasPrepared |=
        !SM.isInSystemHeader(Name.getLocation()) ||
        (!OwnMacros.contains(Word) && selectsFeature(Word->getName()));
}

void PreludeGuard::MacroDefined(const Token &Name,
                                const MacroDirective *Directive) {
  const MacroDirective *Earlier = Directive->getPrevious();
  noteChange(Name, Earlier && Earlier->isDefined() &&
                       !OwnMacros.contains(Name.getIdentifierInfo()) &&
                       Earlier->getMacroInfo()->isIdenticalTo(
                           *Directive->getMacroInfo(),
                           Compiler.getPreprocessor(), /*Syntactically=*/true));
}

void PreludeGuard::MacroUndefined(const Token &Name,
                                  const MacroDefinition &Macro,
                                  const MacroDirective *) {
  noteChange(Name, !Macro);
}

/// Stops at the first use or redeclaration of what is not reached.
struct PreludeGuard::References final : ConstDynamicRecursiveASTVisitor {
  explicit References(const PreludeGuard &Guard) : Guard(Guard) {}

  bool isReached(const Decl *Named) {
    if (!Named)
      return true;
    auto [Found, IsNew] = Known.try_emplace(Named);
    if (IsNew)
      Found->second = llvm::any_of(Named->redecls(), [&](const Decl *Each) {
        return !Guard.isUnreached(Each->getLocation());
      });
    return Found->second;
  }

  bool isDefined(QualType Type) const {
    const RecordDecl *Held =
        Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
    return !Held || !Guard.isUnreached(Held->getLocation());
  }

  bool VisitDecl(const Decl *Own) override {
    return isa<NamespaceDecl>(Own) || !Own->getPreviousDecl() ||
           !Guard.isUnreached(Own->getCanonicalDecl()->getLocation());
  }
  bool VisitDeclRefExpr(const DeclRefExpr *Name) override {
    return isReached(Name->getDecl());
  }
  bool VisitMemberExpr(const MemberExpr *Member) override {
    return isReached(Member->getMemberDecl());
  }
  bool VisitCXXConstructExpr(const CXXConstructExpr *Construct) override {
    return isReached(Construct->getConstructor());
  }
  bool VisitOverloadExpr(const OverloadExpr *Set) override {
    return Set->getNumDecls() == 0 || !Set->getQualifier() ||
           llvm::any_of(Set->decls(),
                        [&](const Decl *Each) { return isReached(Each); });
  }
  bool VisitUsingDecl(const UsingDecl *Using) override {
    return Using->shadow_size() == 0 ||
           llvm::any_of(Using->shadows(), [&](const UsingShadowDecl *Each) {
             return isReached(Each->getTargetDecl());
           });
  }
  bool VisitFieldDecl(const FieldDecl *Field) override {
    return isDefined(Field->getType());
  }
  bool VisitVarDecl(const VarDecl *Variable) override {
    return isa<ParmVarDecl>(Variable) || Variable->hasExternalStorage() ||
           isDefined(Variable->getType());
  }
  bool VisitCXXRecordDecl(const CXXRecordDecl *Class) override {
    return !Class->isCompleteDefinition() ||
           llvm::all_of(Class->bases(), [&](const CXXBaseSpecifier &Base) {
             return isDefined(Base.getType());
           });
  }
  bool
  VisitUnaryExprOrTypeTraitExpr(const UnaryExprOrTypeTraitExpr *Size) override {
    return isDefined(Size->getTypeOfArgument());
  }
  bool VisitTypedefType(const TypedefType *Type) override {
    return isReached(Type->getDecl());
  }
  bool VisitTagType(const TagType *Type) override {
    return isReached(Type->getDecl());
  }
  bool VisitTemplateSpecializationType(
      const TemplateSpecializationType *Type) override {
    return isReached(Type->getTemplateName().getAsTemplateDecl());
  }

  const PreludeGuard &Guard;
  llvm::DenseMap<const Decl *, bool> Known;
};

bool PreludeGuard::isUnnoticed() {
  References Search(*this);
  return !IsNoticed && llvm::all_of(FileScope(Compiler.getASTContext()).OfUser,
                                    [&](const Decl *Each) {
                                      return Search.TraverseDecl(Each);
                                    });
}

} // namespace attrlint

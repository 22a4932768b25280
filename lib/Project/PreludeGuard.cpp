//===- PreludeGuard.cpp - Whether a file can tell that it has a prelude ---===//

#include "PreludeGuard.h"
#include "MainFile.h"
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
  if (HasPrepared || Compiler.getSema().AlignPackStack.hasValue())
    return giveUpShortcut(Compiler.getPreprocessor());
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
  if (!SrcMgr::isSystem(
          Compiler.getPreprocessor().getHeaderSearchInfo().getFileDirFlavor(
              *File)))
    giveUpShortcut(Compiler.getPreprocessor());
  if (const FileEntry *Own = SM.getFileEntryForID(SM.getFileID(HashLoc)))
    Headers[Own].Includes.push_back(*File);
}

/// By such macros the C library's headers tell each other what is declared.
static bool isInternal(StringRef Name) {
  return Name.starts_with("_") && !Name.starts_with("__cpp_") &&
         !Name.starts_with("__GLIBC");
}

/// Whether the headers that are not reached have left Macro as they found it.
bool PreludeGuard::isAsInPlainParse(const IdentifierInfo &Macro) const {
  Preprocessor &PP = Compiler.getPreprocessor();
  const MacroDirective *Latest = PP.getLocalMacroDirectiveHistory(&Macro),
                       *Plain = Latest;
  while (Plain && isUnreached(Plain->getLocation()))
    Plain = Plain->getPrevious();
  if (Plain == Latest || !Latest->isDefined())
    return true;
  return Plain && Plain->isDefined() &&
         Plain->getMacroInfo()->isIdenticalTo(*Latest->getMacroInfo(), PP,
                                              /*Syntactically=*/true);
}

void PreludeGuard::noteUse(const Token &Name) {
  const IdentifierInfo *Macro = Name.getIdentifierInfo();
  if (!IsInPrelude && OwnMacros.contains(Macro) && !isAsInPlainParse(*Macro) &&
      !(isInternal(Macro->getName()) &&
        SM.isInSystemHeader(SM.getSpellingLoc(Name.getLocation()))))
    giveUpShortcut(Compiler.getPreprocessor());
}

/// `#ifdef X`, `#undef X`, `#endif` ends the same whatever X was.
static bool isOnlyUndefined(const Token &Name, const Preprocessor &PP) {
  SourceLocation Last = Name.getLocation();
  for (StringRef Word : std::initializer_list<StringRef>{
           "#", "undef", Name.getIdentifierInfo()->getName(), "#", "endif"}) {
    std::optional<Token> Next =
        Lexer::findNextToken(Last, PP.getSourceManager(), PP.getLangOpts());
    if (!Next || PP.getSpelling(*Next) != Word)
      return false;
    Last = Next->getLocation();
  }
  return true;
}

void PreludeGuard::Ifdef(SourceLocation, const Token &Name,
                         const MacroDefinition &) {
  if (!IsInPrelude && OwnMacros.contains(Name.getIdentifierInfo()) &&
      !isOnlyUndefined(Name, Compiler.getPreprocessor()))
    noteUse(Name);
}

/// As _FILE_OFFSET_BITS does. The guard of a header does not, nor a request for
/// a part of one.
static bool selectsFeature(StringRef Name) {
  return Name.starts_with("_") && !Name.ends_with("_H") &&
         !Name.starts_with("__need_");
}

/// Old code defines these, and Clang's stdint.h does so in any case.
static bool isImplied(StringRef Name) {
  return Name == "__STDC_LIMIT_MACROS" || Name == "__STDC_CONSTANT_MACROS";
}

void PreludeGuard::noteChange(const Token &Name, bool IsRedundant) {
  const IdentifierInfo *Word = Name.getIdentifierInfo();
  if (IsInPrelude)
    OwnMacros.insert(Word);
  else if (!IsRedundant && Words.contains(Word) && !isImplied(Word->getName()))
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

void PreludeGuard::checkReferences(const Unit &Analysed) {
  References Search(*this);
  for (const Decl *Each : Analysed.fileScope().OfUser)
    if (!Search.TraverseDecl(Each))
      return giveUpShortcut(Compiler.getPreprocessor());
}

} // namespace attrlint

//===- Unit.cpp - One translation unit under analysis ---------------------===//

#include "attrlint/Analysis/Unit.h"
#include "attrlint/Core/Suppression.h"
#include "attrlint/Core/Text.h"
#include "clang/AST/Stmt.h"

using namespace clang;

namespace attrlint {

Unit::Unit(Preprocessor &PP, const CheckOptions &Config)
    : PP(PP), Config(Config), Attributes(PP),
      Preprocessing(Directives::listenTo(PP)), Errors(Attributes),
      Scope(*Preprocessing) {}

void Unit::watchTokens(std::function<void(const Token &)> Watcher) {
  PP.setTokenWatcher([this, Watcher = std::move(Watcher)](const Token &Tok) {
    Attributes.see(Tok);
    Watcher(Tok);
  });
}

void Unit::beginParse(Sema &S, BodySupplier *Supplier) {
  Context = &Errors.listenTo(S);
  Bodies = Supplier;
}

void Unit::endParse() {
  Errors.stopListening();
  PP.setTokenWatcher(nullptr);
  Scope.addRest(*Context);
}

FileRef Unit::fileOf(FileID ID) {
  // What the compiler declares itself has no file, and a map has no such key.
  if (ID.isInvalid())
    return {};
  FileRef &Known = Files[ID].Ref;
  if (Known)
    return Known;
  if (OptionalFileEntryRef Entry = sources().getFileEntryRefForID(ID))
    Known = FileRef({PP.getFileManager().getCanonicalName(*Entry).str(),
                     digestOf(sources().getBufferData(ID))});
  return Known;
}

FileRef Unit::fileOf(SourceLocation Loc) {
  return fileOf(sources().getFileID(sources().getExpansionLoc(Loc)));
}

llvm::StringMap<FileID> Unit::locatedFiles() const {
  llvm::StringMap<FileID> ByPath;
  for (const auto &[ID, File] : Files)
    if (File.Ref) {
      FileID &First = ByPath.try_emplace(File.Ref->Path, ID).first->second;
      First = std::min(First, ID);
    }
  return ByPath;
}

bool Unit::maySuppress(FileID ID) {
  if (ID.isInvalid())
    return false;
  std::optional<bool> &Known = Files[ID].MaySuppress;
  if (!Known)
    Known = sources().getBufferData(ID).contains("NOLINT");
  return *Known;
}

void Unit::recordMacroSteps(SourceLocation Loc, const Location &Use) {
  const SourceManager &SM = sources();
  for (;; Loc = SM.getImmediateExpansionRange(Loc).getBegin()) {
    SourceLocation Written = SM.getSpellingLoc(Loc);
    if (maySuppress(SM.getFileID(Written)))
      if (Location Step = placeOf(Written); Step && Step != Use)
        record(MacroStep{Use, Step});
    if (Loc.isFileID())
      return;
  }
}

void Unit::noteRelevant(const Decl &Declaration) const {
  if (Bodies && !isa<ParmVarDecl>(Declaration) &&
      Declaration.getParentFunctionOrMethod(/*LexicalParent=*/true))
    noteRelevant(Declaration.getLocation());
}

void Unit::noteRelevant(const Stmt &Node) const {
  if (Bodies)
    noteRelevant(Node.getBeginLoc());
}

Location Unit::locate(SourceLocation Loc) {
  noteRelevant(Loc);
  return placeOf(Loc);
}

Location Unit::locate(const Decl &Declaration) {
  noteRelevant(Declaration);
  return placeOf(Declaration.getLocation());
}

Location Unit::placeOf(SourceLocation Loc) {
  if (Loc.isInvalid())
    return {};
  const SourceManager &SM = sources();
  auto [ID, Offset] = SM.getDecomposedLoc(SM.getFileLoc(Loc));
  Location Result{fileOf(ID), Offset};
  if (!Result)
    return {};
  Result.Line = SM.getLineNumber(ID, Offset);
  Result.Column = SM.getColumnNumber(ID, Offset);
  if (Result.Line == 1 && Offset >= ByteOrderMark.size() &&
      SM.getBufferData(ID).starts_with(ByteOrderMark))
    Result.Column -= ByteOrderMark.size();
  if (Loc.isMacroID())
    recordMacroSteps(Loc, Result);
  return Result;
}

bool Unit::isUserCode(SourceLocation Loc) const {
  return Loc.isValid() && !directives().isInSystemHeader(Loc);
}

bool Unit::isInMainFile(SourceLocation Loc) const {
  return sources().isWrittenInMainFile(sources().getExpansionLoc(Loc));
}

std::string Unit::spell(QualType Type) const {
  PrintingPolicy Policy = Context->getPrintingPolicy();
  // A path in a message would differ among the units that report it.
  Policy.AnonymousTagLocations = false;
  return Type.getAsString(Policy);
}

std::string Unit::nameOf(const RecordDecl &Record) const {
  if (const TypedefNameDecl *Typedef = Record.getTypedefNameForAnonDecl())
    return Typedef->getQualifiedNameAsString();
  if (!Record.getIdentifier())
    return format("unnamed {0}", Record.getKindName());
  return spell(Context->getCanonicalTagType(&Record));
}

} // namespace attrlint

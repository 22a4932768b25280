//===- Unit.cpp - One translation unit under analysis ---------------------===//

#include "attrlint/Analysis/Unit.h"
#include "attrlint/Core/Suppression.h"
#include "attrlint/Core/Text.h"

using namespace clang;

namespace attrlint {

Unit::Unit(Preprocessor &PP, const CheckOptions &Config)
    : PP(PP), Config(Config), Attributes(PP),
      Preprocessing(Directives::listenTo(PP)), Errors(Attributes) {}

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
}

FileRef Unit::fileOf(FileID ID) {
  // What the compiler declares itself has no file, and a map has no such key.
  if (ID.isInvalid())
    return {};
  auto [Known, IsNew] = Files.try_emplace(ID);
  if (!IsNew)
    return Known->second;
  if (OptionalFileEntryRef Entry = sources().getFileEntryRefForID(ID))
    Known->second = FileRef({PP.getFileManager().getCanonicalName(*Entry).str(),
                             digestOf(sources().getBufferData(ID))});
  return Known->second;
}

FileRef Unit::fileOf(SourceLocation Loc) {
  return fileOf(sources().getFileID(sources().getExpansionLoc(Loc)));
}

namespace {

/// Most files have no suppression, and then need no facts about their macros.
class SuppressingFiles {
public:
  explicit SuppressingFiles(Unit &U) : SM(U.sources()) {}

  bool contains(SourceLocation Loc) {
    auto [Known, IsNew] = Files.try_emplace(SM.getFileID(Loc));
    if (IsNew)
      Known->second = SM.getBufferData(Known->first).contains("NOLINT");
    return Known->second;
  }

private:
  const SourceManager &SM;
  llvm::DenseMap<FileID, bool> Files;
};

} // namespace

static void recordMacroSteps(Unit &U, SourceLocation Loc, const Location &Use) {
  const SourceManager &SM = U.sources();
  for (;; Loc = SM.getImmediateExpansionRange(Loc).getBegin()) {
    SourceLocation Written = SM.getSpellingLoc(Loc);
    if (U.get<SuppressingFiles>().contains(Written))
      if (Location Step = U.locate(Written); Step && Step != Use)
        U.record(MacroStep{Use, Step});
    if (Loc.isFileID())
      return;
  }
}

Location Unit::locate(SourceLocation Loc) {
  if (Loc.isInvalid())
    return {};
  noteRelevant(Loc);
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
    recordMacroSteps(*this, Loc, Result);
  return Result;
}

bool Unit::isUserCode(SourceLocation Loc) const {
  return Loc.isValid() && !sources().isInSystemHeader(Loc);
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

//===- MainFile.cpp - Changing the text of a file that is being parsed ----===//

#include "MainFile.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace attrlint {

MainFile::MainFile(CompilerInstance &Compiler, size_t Capacity)
    : Compiler(Compiler), SM(Compiler.getSourceManager()), Capacity(Capacity) {
  OptionalFileEntryRef First = SM.getFileEntryRefForID(SM.getMainFileID());
  SM.setMainFileID(SM.createFileID(
      llvm::WritableMemoryBuffer::getNewUninitMemBuffer(Capacity)));
  if (First)
    become(*First);
}

std::optional<unsigned> MainFile::offset() const {
  auto *Current =
      static_cast<Lexer *>(Compiler.getPreprocessor().getCurrentLexer());
  if (!Current || Current->getFileID() != SM.getMainFileID())
    return std::nullopt;
  return Current->getCurrentBufferOffset();
}

void MainFile::become(FileEntryRef File) {
  Compiler.getPreprocessor().markIncluded(File);
  FileID Own = SM.createFileID(File, SourceLocation(), SrcMgr::C_User);
  SrcMgr::SLocEntry &Main =
      SM.getLocalSLocEntry(SM.getMainFileID().getHashValue());
  Main =
      SrcMgr::SLocEntry::get(Main.getOffset(), SM.getSLocEntry(Own).getFile());
}

void MainFile::replaceText(StringRef Text) {
  const SrcMgr::ContentCache &Content =
      SM.getSLocEntry(SM.getMainFileID()).getFile().getContentCache();
  SM.overrideFileContents(*Content.OrigEntry,
                          llvm::MemoryBuffer::getMemBuffer(Text));
  Content.SourceLineCache = {};
}

void MainFile::resumeAt(unsigned Offset) {
  Preprocessor &PP = Compiler.getPreprocessor();
  // The source manager remembers the line that it was last asked for.
  SM.getLineNumber(PP.getPredefinesFileID(), 0);
  restartLexer(PP, SM.getBufferOrFake(SM.getMainFileID()).getBuffer());
  if (Offset != 0)
    static_cast<Lexer *>(PP.getCurrentLexer())
        ->seek(Offset, /*IsAtStartOfLine=*/false);
}

void restartLexer(Preprocessor &PP, StringRef Text) {
  // The preprocessor owns the lexer, and takes no other in its place.
  auto *Current = static_cast<Lexer *>(PP.getCurrentLexer());
  SmallVector<PPConditionalInfo> Open(Current->conditional_begin(),
                                      Current->conditional_end());
  FileID File = Current->getFileID();
  std::destroy_at(Current);
  std::construct_at(Current, File, llvm::MemoryBufferRef(Text, ""), PP);
  Current->setConditionalLevels(Open);
}

SourceLocation enterText(StringRef Text, SrcMgr::CharacteristicKind Kind,
                         Preprocessor &PP, SourceLocation From) {
  SourceManager &SM = PP.getSourceManager();
  FileID Copy = SM.createFileID(
      llvm::MemoryBuffer::getMemBufferCopy(Text, "<command line>"), Kind, 0, 0,
      From);
  PP.EnterSourceFile(Copy, nullptr, From);
  return SM.getLocForStartOfFile(Copy);
}

void giveUpShortcut(Preprocessor &PP) {
  DiagnosticsEngine &Diags = PP.getDiagnostics();
  Diags.Report(Diags.getCustomDiagID(DiagnosticsEngine::Fatal,
                                     "this file needs a plain parse"));
}

} // namespace attrlint

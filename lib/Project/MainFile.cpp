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

void MainFile::resumeAt(unsigned Offset, bool IsAtStartOfLine) {
  Preprocessor &PP = Compiler.getPreprocessor();
  // The source manager remembers the line that it was last asked for.
  SM.getLineNumber(PP.getPredefinesFileID(), 0);
  // The preprocessor owns the lexer, and takes no other in its place.
  auto *Current = static_cast<Lexer *>(PP.getCurrentLexer());
  SmallVector<PPConditionalInfo> Open(Current->conditional_begin(),
                                      Current->conditional_end());
  std::destroy_at(Current);
  std::construct_at(Current, SM.getMainFileID(),
                    SM.getBufferOrFake(SM.getMainFileID()), PP);
  Current->setConditionalLevels(Open);
  if (Offset != 0)
    Current->seek(Offset, IsAtStartOfLine);
}

} // namespace attrlint

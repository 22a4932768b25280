//===- AssemblyFile.cpp - Reading a database's assembly entries -----------===//

#include "AssemblyFile.h"
#include "GnuVersion.h"
#include "attrlint/Analysis/Assembly.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace attrlint {
namespace {

/// Each line of the output keeps the place where its first token was written.
class PreprocessAction final : public PreprocessorFrontendAction {
public:
  PreprocessAction(const Toolchain *Gcc, std::vector<std::string> &FilesRead)
      : Gcc(Gcc), FilesRead(FilesRead) {}

  AssemblyText Lines;

protected:
  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    if (Gcc)
      PP.addPPCallbacks(showGnuVersion(*Gcc, PP));
    PP.IgnorePragmas();
    PP.EnterMainSourceFile();
    Token Tok;
    for (PP.Lex(Tok); Tok.isNot(tok::eof); PP.Lex(Tok)) {
      if (Tok.isAnnotation())
        continue;
      if (Tok.isAtStartOfLine() || Lines.empty())
        Lines.push_back({"", locate(Tok.getLocation())});
      else if (Tok.hasLeadingSpace())
        Lines.back().Text += ' ';
      Lines.back().Text += PP.getSpelling(Tok);
    }
    const SourceManager &SM = PP.getSourceManager();
    for (auto It = SM.fileinfo_begin(); It != SM.fileinfo_end(); ++It)
      FilesRead.emplace_back(It->first.getFileEntry().tryGetRealPathName());
  }

private:
  Location locate(SourceLocation Loc) {
    const SourceManager &SM = getCompilerInstance().getSourceManager();
    auto [ID, Offset] = SM.getDecomposedExpansionLoc(Loc);
    FileRef &File = Files[ID];
    if (OptionalFileEntryRef Entry = SM.getFileEntryRefForID(ID);
        Entry && !File)
      File = FileRef({SM.getFileManager().getCanonicalName(*Entry).str(),
                      digestOf(SM.getBufferData(ID))});
    return {File, Offset, SM.getLineNumber(ID, Offset),
            SM.getColumnNumber(ID, Offset)};
  }

  const Toolchain *Gcc;
  std::vector<std::string> &FilesRead;
  llvm::DenseMap<FileID, FileRef> Files;
};

struct AssemblyLoader {
  const Command &Entry;
  std::vector<std::string> FilesRead;

  std::optional<AssemblyText> load(const std::string &Path) {
    auto Buffer = llvm::MemoryBuffer::getFile(Path);
    if (!Buffer)
      return std::nullopt;
    FilesRead.push_back(Path);
    StringRef Text = (*Buffer)->getBuffer();
    return splitAssembly(Text, FileRef({Path, digestOf(Text)}));
  }

  std::optional<AssemblyText> preprocess(Expected<Translation> How) {
    if (llvm::errorToBool(How.takeError()))
      return std::nullopt;
    IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files =
        llvm::vfs::createPhysicalFileSystem();
    if (Files->setCurrentWorkingDirectory(Entry.Directory))
      return std::nullopt;
    DiagnosticConsumer Counter;
    CompilerInstance Compiler(How->Invocation);
    Compiler.createVirtualFileSystem(Files, &Counter);
    Compiler.createDiagnostics(&Counter, /*ShouldOwnClient=*/false);
    PreprocessAction Action(How->Gcc, FilesRead);
    if (!Compiler.ExecuteAction(Action))
      return std::nullopt;
    return std::move(Action.Lines);
  }

  std::optional<AssemblyText> include(StringRef Name, const CommandLine &Line) {
    for (const std::string &Folder : Line.AssemblerFolders)
      if (std::string Path = resolvePath(Name, Folder);
          llvm::sys::fs::is_regular_file(Path))
        return load(Path);
    return std::nullopt;
  }
};

} // namespace

std::vector<std::string> readAssemblyFile(const Command &Entry,
                                          Translator &Commands,
                                          const Settings &Config,
                                          Summary &Facts) {
  AssemblyLoader Loader{Entry};
  std::optional<AssemblyText> Text;
  CommandLine Line;
  if (!llvm::errorToBool(Commands.lineOf(Entry, Config).moveInto(Line))) {
    if (Line.Language == "assembler")
      Text = Loader.load(Entry.File);
    else if (Line.Language == "assembler-with-cpp")
      Text = Loader.preprocess(Commands.translate(Entry, Line));
  }
  AssemblyCode Code;
  if (Text)
    Code = readAssembly(
        *Text, [&](StringRef Name) { return Loader.include(Name, Line); });
  Code.File = FileRef({Entry.File});
  Facts.add(std::move(Code));
  return std::move(Loader.FilesRead);
}

} // namespace attrlint

//===- AssemblyFile.cpp - Reading a database's assembly entries -----------===//

#include "AssemblyFile.h"
#include "GnuVersion.h"
#include "Parser.h"
#include "attrlint/Analysis/Assembly.h"
#include "attrlint/Project/Database.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"

using namespace clang;

namespace attrlint {
namespace {

/// Each line of the output keeps the place where its first token was written.
class PreprocessAction final : public PreprocessorFrontendAction {
public:
  explicit PreprocessAction(const Toolchain *Gcc) : Gcc(Gcc) {}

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
  llvm::DenseMap<FileID, FileRef> Files;
};

struct AssemblyLoader {
  const Job &Work;
  IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files;

  std::optional<AssemblyText> load(const std::string &Path) {
    auto Buffer = Files->getBufferForFile(Path);
    if (!Buffer)
      return std::nullopt;
    StringRef Text = (*Buffer)->getBuffer();
    return splitAssembly(Text, FileRef({Path, digestOf(Text)}));
  }

  std::optional<AssemblyText> preprocess() {
    DiagnosticConsumer Counter;
    CompilerInstance Compiler;
    readArguments(Work.How, Compiler.getInvocation(), Counter);
    Compiler.createVirtualFileSystem(Files, &Counter);
    Compiler.createDiagnostics(&Counter, /*ShouldOwnClient=*/false);
    PreprocessAction Action(Work.How.Gcc ? &*Work.How.Gcc : nullptr);
    if (!Compiler.ExecuteAction(Action))
      return std::nullopt;
    return std::move(Action.Lines);
  }

  std::optional<AssemblyText> include(StringRef Name) {
    for (const std::string &Folder : Work.Assembler->Folders)
      if (std::optional<AssemblyText> Text = load(resolvePath(Name, Folder)))
        return Text;
    return std::nullopt;
  }
};

} // namespace

static Parsed resultOf(AssemblyCode Code, StringRef Path, StringRef Root) {
  Code.File = FileRef({Path.str()});
  Summary Facts;
  Facts.add(std::move(Code));
  return {Facts.encode(Root)};
}

Parsed readAssemblyFile(const Job &Work, FileView &Files) {
  const std::string &Path = Work.Sources.front().Path;
  AssemblyLoader Loader{Work, Files.fileSystem(Work.How.Directory)};
  Files.forgetInputs();
  AssemblyCode Code;
  if (std::optional<AssemblyText> Text = Work.Assembler->IsPreprocessed
                                             ? Loader.preprocess()
                                             : Loader.load(Path))
    Code = readAssembly(*Text,
                        [&](StringRef Name) { return Loader.include(Name); });
  Parsed Result = resultOf(std::move(Code), Path, Work.How.Root);
  Result.Inputs = Files.inputs(Work.How.Root);
  return Result;
}

Parsed unreadAssemblyFile(StringRef Path, StringRef Root) {
  return resultOf({}, Path, Root);
}

} // namespace attrlint

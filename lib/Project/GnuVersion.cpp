//===- GnuVersion.cpp - Showing a project its own GCC's version -----------===//

#include "GnuVersion.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace attrlint {
namespace {

class VersionSwitch final : public PPCallbacks {
public:
  VersionSwitch(const Toolchain &Gcc, Preprocessor &PP) : Gcc(Gcc), PP(PP) {}

  void FileChanged(SourceLocation Loc, FileChangeReason,
                   SrcMgr::CharacteristicKind Kind, FileID) override {
    bool IsProject = !SrcMgr::isSystem(Kind);
    if (IsProject == ShowsGcc || (Macros.empty() && !prepare()))
      return;
    ShowsGcc = IsProject;
    for (const Macro &M : Macros) {
      if (MacroInfo *Shown = ShowsGcc ? M.Gcc : M.Clang)
        PP.appendDefMacroDirective(M.Name, Shown, Loc);
      else
        PP.appendMacroDirective(M.Name, new (PP.getPreprocessorAllocator())
                                            UndefMacroDirective(Loc));
    }
  }

private:
  struct Macro {
    IdentifierInfo *Name;
    MacroInfo *Clang;
    /// Null if GCC does not define it.
    MacroInfo *Gcc;
  };

  /// False until Clang has defined its own version.
  bool prepare() {
    for (const char *Spelling :
         {"__GNUC__", "__GNUG__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__"}) {
      IdentifierInfo *Name = PP.getIdentifierInfo(Spelling);
      MacroInfo *Own = PP.getMacroInfo(Name);
      if (!Own || Gcc.macro(Spelling).empty())
        continue;
      Token Number;
      Number.startToken();
      Number.setKind(tok::numeric_constant);
      PP.CreateString(Gcc.macro(Spelling), Number);
      MacroInfo *Real = PP.AllocateMacroInfo(Number.getLocation());
      Real->setDefinitionEndLoc(Number.getLocation());
      Real->setTokens(Number, PP.getPreprocessorAllocator());
      Macros.push_back({Name, Own, Real});
    }
    IdentifierInfo *Identity = PP.getIdentifierInfo("__clang__");
    if (!Macros.empty() && Gcc.macro("__clang__").empty())
      Macros.push_back({Identity, PP.getMacroInfo(Identity), nullptr});
    return !Macros.empty();
  }

  const Toolchain &Gcc;
  Preprocessor &PP;
  SmallVector<Macro, 4> Macros;
  bool ShowsGcc = false;
};

} // namespace

std::unique_ptr<PPCallbacks> showGnuVersion(const Toolchain &Gcc,
                                            Preprocessor &PP) {
  return std::make_unique<VersionSwitch>(Gcc, PP);
}

} // namespace attrlint

//===- GnuVersion.cpp - Showing a project its own GCC's version -----------===//

#include "GnuVersion.h"
#include "attrlint/Analysis/Directives.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace attrlint {
namespace {

class VersionSwitch final : public PPCallbacks {
public:
  VersionSwitch(const Toolchain &Gcc, Preprocessor &PP) : Gcc(Gcc), PP(PP) {}

  void FileChanged(SourceLocation Loc, FileChangeReason,
                   SrcMgr::CharacteristicKind Kind, FileID) override {
    bool IsProject =
        !SrcMgr::isSystem(Kind) &&
        !isInstalledHeader(PP.getSourceManager().getFileID(Loc), PP);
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
    /// Null for the compiler that does not define it.
    MacroInfo *Clang, *Gcc;
  };

  /// Text is a number, or keywords.
  MacroInfo *macroFor(StringRef Text) {
    SmallVector<Token, 2> Tokens;
    for (StringRef Word : llvm::split(Text, ' ')) {
      Token &Tok = Tokens.emplace_back();
      Tok.startToken();
      Tok.setKind(isDigit(Word.front()) ? tok::numeric_constant
                                        : tok::raw_identifier);
      PP.CreateString(Word, Tok);
      if (Tok.is(tok::raw_identifier))
        PP.LookUpIdentifierInfo(Tok);
    }
    MacroInfo *Result = PP.AllocateMacroInfo(Tokens.front().getLocation());
    Result->setDefinitionEndLoc(Tokens.front().getLocation());
    Result->setTokens(Tokens, PP.getPreprocessorAllocator());
    return Result;
  }

  /// `_Float128` and its kin are keywords of GCC's. For Clang, glibc declares
  /// some of them itself.
  void addFloatTypes() {
    if (PP.getLangOpts().CPlusPlus && Gcc.macro("__STDCPP_FLOAT32_T__").empty())
      return;
    for (StringRef Width : {"32", "64", "128", "32x", "64x"}) {
      StringRef Digits = Gcc.macro("__FLT" + Width.upper() + "_MANT_DIG__");
      StringRef Type = Digits == Gcc.macro("__FLT_MANT_DIG__")   ? "float"
                       : Digits == Gcc.macro("__DBL_MANT_DIG__") ? "double"
                       : Digits == Gcc.macro("__LDBL_MANT_DIG__")
                           ? "long double"
                           : "__float128";
      if (!Digits.empty())
        Macros.push_back({PP.getIdentifierInfo(("_Float" + Width).str()),
                          nullptr, macroFor(Type)});
    }
  }

  /// False until Clang has defined its own version.
  bool prepare() {
    for (const char *Spelling :
         {"__GNUC__", "__GNUG__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__"}) {
      IdentifierInfo *Name = PP.getIdentifierInfo(Spelling);
      MacroInfo *Own = PP.getMacroInfo(Name);
      if (Own && !Gcc.macro(Spelling).empty())
        Macros.push_back({Name, Own, macroFor(Gcc.macro(Spelling))});
    }
    IdentifierInfo *Identity = PP.getIdentifierInfo("__clang__");
    if (!Macros.empty() && Gcc.macro("__clang__").empty()) {
      Macros.push_back({Identity, PP.getMacroInfo(Identity), nullptr});
      addFloatTypes();
    }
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

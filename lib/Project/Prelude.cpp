//===- Prelude.cpp - Parsing the C++ library's headers once ---------------===//

#include "Prelude.h"
#include "MainFile.h"
#include "TypeTables.h"
#include "clang/Lex/Pragma.h"

using namespace clang;

namespace attrlint {

constexpr llvm::StringLiteral StopName = "attrlint_pause_in_prelude";

struct Prelude::Stop final : PragmaHandler {
  explicit Stop(Prelude &Owner) : PragmaHandler(StopName), Owner(Owner) {}
  void HandlePragma(Preprocessor &PP, PragmaIntroducer Start,
                    Token &) override {
    PP.DiscardUntilEndOfDirective();
    Owner.pause(PP, Start.Loc);
  }
  Prelude &Owner;
};

void Prelude::begin(CompilerInstance &Compiler, UnitOptions &Options) {
  Rest.begin(Compiler, Options);
  Context = &Compiler.getASTContext();
  Preprocessor &PP = Compiler.getPreprocessor();
  std::string Text = PP.getPredefines();
  for (unsigned Count = 0; Count != PausesLeft; ++Count)
    Text += ("\n#pragma " + StopName + "\n").str();
  PP.setPredefines(std::move(Text));
  PP.AddPragmaHandler(new Stop(*this));
  Guard = new PreludeGuard(Compiler);
  PP.addPPCallbacks(std::unique_ptr<PPCallbacks>(Guard));
  Switch = new CommandSwitch(Compiler);
  PP.addPPCallbacks(std::unique_ptr<PPCallbacks>(Switch));
}

std::vector<std::string> Prelude::lacking(ArrayRef<std::string> Wanted) const {
  std::vector<std::string> Names;
  for (const std::string &Name : Wanted)
    if (PausesLeft != 0 && !Parsed.contains(Name))
      Names.push_back(Name);
  return Names;
}

void Prelude::pause(Preprocessor &PP, SourceLocation Loc) {
  if (PausesLeft == 0)
    return;
  --PausesLeft;
  Guard->endHeaders();
  reserveTypeTables(*Context);
  Sequel Next = OnPause(*this);
  if (const auto *How = std::get_if<const Setup *>(&Next)) {
    PausesLeft = 0;
    if (std::optional<std::string> Macros =
            *How ? Switch->switchTo(**How) : std::nullopt)
      enterText(*Macros, SrcMgr::C_User, PP, Loc);
    else
      giveUpShortcut(PP);
    return;
  }
  std::string Text;
  for (const std::string &Name : std::get<std::vector<std::string>>(Next)) {
    Parsed.insert(Name);
    Text += "#include <" + Name + ">\n";
  }
  Guard->beginHeaders();
  enterText(Text, SrcMgr::C_System, PP, Loc);
}

} // namespace attrlint

//===- Prelude.cpp - Parsing the C++ library's headers once ---------------===//

#include "Prelude.h"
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
  Preprocessor &PP = Compiler.getPreprocessor();
  std::string Text = PP.getPredefines();
  for (unsigned Count = 0; Count != PausesLeft; ++Count)
    Text += ("\n#pragma " + StopName + "\n").str();
  PP.setPredefines(std::move(Text));
  PP.AddPragmaHandler(new Stop(*this));
  Guard = new PreludeGuard(Compiler);
  PP.addPPCallbacks(std::unique_ptr<PPCallbacks>(Guard));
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
  std::string Text;
  for (const std::string &Name : OnPause(*this)) {
    Parsed.insert(Name);
    Text += "#include <" + Name + ">\n";
  }
  if (Text.empty()) {
    PausesLeft = 0;
    return;
  }
  Guard->beginHeaders();
  PP.EnterSourceFile(
      PP.getSourceManager().createFileID(
          llvm::MemoryBuffer::getMemBufferCopy(Text, "<prelude>"),
          SrcMgr::C_System, 0, 0, Loc),
      nullptr, Loc);
}

} // namespace attrlint

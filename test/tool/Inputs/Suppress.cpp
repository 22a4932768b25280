//===- Suppress.cpp - Suppresses a finding at each `here` of its input ----===//

#include "attrlint/Core/Suppression.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace attrlint;

int main() {
  auto Input = llvm::MemoryBuffer::getSTDIN();
  if (!Input)
    return 1;
  StringRef Text = (*Input)->getBuffer();
  std::vector<Edit> Edits;
  for (size_t At = 0; (At = Text.find("here", At + 1)) != StringRef::npos;) {
    Location Place{
        {}, unsigned(At), unsigned(Text.take_front(At).count('\n') + 1)};
    if (std::optional<Edit> Made = suppressionFor({Place, "attr-x"}, Text))
      Edits.push_back(*Made);
  }
  llvm::outs() << applyEdits(Text, Edits);
}

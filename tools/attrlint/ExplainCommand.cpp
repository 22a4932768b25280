//===- ExplainCommand.cpp - attrlint explain ------------------------------===//

#include "Commands.h"
#include "attrlint/Checks/Check.h"
#include "attrlint/Core/Text.h"

namespace attrlint {

constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> Pages[] = {
#include "Pages.inc"
};

StringRef pageOf(StringRef Check) {
  for (auto [Name, Page] : Pages)
    if (Name == Check)
      return Page;
  return "";
}

Expected<ExitStatus> runExplain(const Options &Given) {
  if (Given.Operands.empty())
    for (const Check *C : allChecks())
      llvm::outs() << format("{0,-24}{1}{2}\n", C->Name, C->Headline,
                             C->IsOnByDefault ? "" : " (off by default)");
  for (const std::string &Name : Given.Operands) {
    StringRef Page = pageOf(Name);
    if (Page.empty())
      return failure("unknown check '{0}'{1}", Name,
                     didYouMean(Name, allCheckNames()));
    llvm::outs() << Page;
  }
  return ExitStatus::Clean;
}

} // namespace attrlint

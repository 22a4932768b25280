//===- CommandSwitch.h - Going on with another compile command ------------===//
//
// The targets of a build differ mostly in their macros and include folders. A
// prelude is parsed without those, so that it serves them all.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_PROJECT_COMMANDSWITCH_H
#define ATTRLINT_LIB_PROJECT_COMMANDSWITCH_H

#include "Job.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PPCallbacks.h"
#include <set>

namespace attrlint {

class CommandSwitch final : public clang::PPCallbacks {
public:
  explicit CommandSwitch(clang::CompilerInstance &Compiler)
      : Compiler(Compiler) {}

  /// The directives for the macros that How has beyond those of the parse.
  /// Unset if the folders of How would have given the parse other headers.
  std::optional<std::string> switchTo(const Setup &How);

private:
  std::vector<clang::OptionalFileEntryRef> searchAgain();

  void InclusionDirective(clang::SourceLocation, const clang::Token &,
                          StringRef Name, bool IsAngled, clang::CharSourceRange,
                          clang::OptionalFileEntryRef, StringRef, StringRef,
                          const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override {
    Searched.emplace(Name, IsAngled);
  }
  void HasInclude(clang::SourceLocation, StringRef Name, bool IsAngled,
                  clang::OptionalFileEntryRef,
                  clang::SrcMgr::CharacteristicKind) override {
    Searched.emplace(Name, IsAngled);
  }

  clang::CompilerInstance &Compiler;
  /// The names of headers, and whether they were in angle brackets.
  std::set<std::pair<std::string, bool>> Searched;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_COMMANDSWITCH_H

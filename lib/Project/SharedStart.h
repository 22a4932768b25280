//===- SharedStart.h - Parsing once the includes that files start with ----===//

#ifndef ATTRLINT_LIB_PROJECT_SHAREDSTART_H
#define ATTRLINT_LIB_PROJECT_SHAREDSTART_H

#include "MainFile.h"
#include "Parser.h"

namespace attrlint {

/// Takes the includes that Text starts with.
std::vector<LeadingInclude> leadingIncludes(StringRef Text);

/// Parses the includes that a group of sources has in common. Then it forks for
/// each part of the group that goes on alike, until one source is left.
class SharedStart final : public Steering {
public:
  using Group = ArrayRef<Source>;

  using Herald = std::function<void(const Source &)>;

  /// The main file to start with. It does not exist, and its path does not
  /// depend on the current folder, which may change.
  static constexpr llvm::StringLiteral StandIn = "/<shared start>";

  /// Pending takes the parts that are better parsed from the start. In a forked
  /// process it holds only that process's own. OnAlone hears of the one source
  /// that is left.
  SharedStart(std::vector<Group> &Pending, bool &IsForked, Herald OnAlone)
      : Pending(Pending), IsForked(IsForked), OnAlone(std::move(OnAlone)) {}

  /// Must come before the main file is read.
  void take(Group All) { Sources = All; }
  /// As take(), in a process that was just forked.
  void takeInCopy(Group Part);
  /// Those that this process has not left to a copy, or to Pending.
  Group sources() const { return Sources; }
  /// Whether one source was left, and the parse went on with it.
  bool hasEnteredSource() const { return IsAlone; }

  void begin(clang::CompilerInstance &Compiler, UnitOptions &Options) override;

private:
  struct Listener;
  struct Sentinel;

  /// The lexer has come to the end of the shared includes.
  void branch();
  /// Goes on with Sources.
  void follow();
  void writeSharedText();

  Group Sources;
  std::vector<Group> &Pending;
  bool &IsForked;
  Herald OnAlone;
  clang::CompilerInstance *Compiler = nullptr;
  std::optional<MainFile> Main;
  std::function<void()> WorkAhead;
  /// How many includes the stand-in has, and their size.
  size_t Depth = 0, SharedSize = 0;
  std::deque<std::string> Texts;
  bool IsAlone = false, HasPacking = false;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_SHAREDSTART_H

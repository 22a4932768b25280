//===- SharedStart.h - Parsing the start of several files once ------------===//

#ifndef ATTRLINT_LIB_PROJECT_SHAREDSTART_H
#define ATTRLINT_LIB_PROJECT_SHAREDSTART_H

#include "MainFile.h"
#include "Parser.h"
#include "Replay.h"

namespace attrlint {

struct SourceGroup {
  SmallVector<const Source *> Sources;
  /// Shares only the sources' own includes, since more has failed.
  bool IsCautious = false;
};

/// Takes the first steps that a group of sources has in common. Then it forks
/// for each part of the group that goes on alike, until one source is left.
class SharedStart final : public Steering {
public:
  using Herald = std::function<void(const Source &)>;

  /// The main file to start with. It does not exist, and its path does not
  /// depend on the current folder, which may change.
  static constexpr llvm::StringLiteral StandIn = "/<shared start>";

  /// Pending takes the parts that are better parsed from the start. In a forked
  /// process it holds only that process's own. OnAlone hears of the one source
  /// that is left.
  SharedStart(FileView &Files, std::vector<SourceGroup> &Pending,
              bool &IsForked, Herald OnAlone)
      : Files(Files), Pending(Pending), IsForked(IsForked),
        OnAlone(std::move(OnAlone)) {}

  /// Must come before the main file is read.
  void take(SourceGroup All) { Own = std::move(All); }
  /// As take(), in a process that was just forked.
  void takeInCopy(SourceGroup Part);
  /// What this process has not left to a copy, or to Pending.
  const SourceGroup &group() const { return Own; }
  /// Whether one source was left, and the parse went on with it.
  bool hasEnteredSource() const { return IsAlone; }

  void begin(clang::CompilerInstance &Compiler, UnitOptions &Options) override;
  void end(const Unit &) override { Replayer->end(); }

private:
  struct Listener;
  struct Sentinel;
  using Part = SmallVector<const Source *>;

  /// The lexer has come back to the stand-in.
  void pause();
  std::vector<Part> divide();
  void keepOneOf(std::vector<Part> Parts);
  void define(const Step &Next);
  ArrayRef<Visit> commonVisits() const;
  void enterHeader(ArrayRef<Visit> Visits);
  void enterSource();

  FileView &Files;
  SourceGroup Own;
  std::vector<SourceGroup> &Pending;
  bool &IsForked;
  Herald OnAlone;
  clang::ASTContext *Types = nullptr;
  std::optional<MainFile> Main;
  std::optional<SharedParse> Parse;
  /// Owned by the preprocessor.
  Replay *Replayer = nullptr;
  /// A source that cannot be read has none.
  llvm::DenseMap<const Source *, Forecast> Forecasts;
  /// Where the macros of steps are defined.
  llvm::DenseSet<clang::SourceLocation::UIntTy> EarlyMacros;
  /// How many visits the last step has ended.
  size_t StepDepth = 0;
  std::function<void()> WorkAhead;
  bool IsAlone = false;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_SHAREDSTART_H

//===- Replay.h - Reading directives that were done ahead -----------------===//
//
// The checks need the real places of a prologue's conditionals, includes and
// macros. So the preprocessor reads it after all, from a copy in which each
// condition is its outcome, and enters none of its headers a second time.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_PROJECT_REPLAY_H
#define ATTRLINT_LIB_PROJECT_REPLAY_H

#include "Forecast.h"
#include <deque>

namespace attrlint {

/// Gives up the parse if it turns out to differ from a plain one.
class Replay final : public clang::PPCallbacks {
public:
  explicit Replay(SharedParse &Parse) : Parse(Parse) {}

  /// The next include is of the first visit's file.
  void expect(ArrayRef<Visit> Visits);
  /// As expect(), for the main file, at whose start the lexer stands.
  void beginSource(ArrayRef<Visit> Visits);
  /// The lexer has left those files.
  void end();

private:
  struct Inclusion {
    const FoundFile *Header;
    /// The directive's keyword, in a copy. Null for the first visit.
    const char *Place;
    bool IsEntered;
  };

  std::string rewrite(const Visit &Ahead) const;
  void holdBack(const FoundFile &Header);
  void readNextText();
  const char *placeOf(const clang::Token &Keyword) const;
  void InclusionDirective(clang::SourceLocation, const clang::Token &Keyword,
                          StringRef, bool, clang::CharSourceRange,
                          clang::OptionalFileEntryRef File, StringRef,
                          StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind Kind) override;
  void FileSkipped(const clang::FileEntryRef &, const clang::Token &,
                   clang::SrcMgr::CharacteristicKind) override;
  void LexedFileChanged(clang::FileID, LexedFileChangeReason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation) override;

  SharedParse &Parse;
  std::deque<Inclusion> Expected;
  /// Tokens point into these. Those from NextText on are yet to be entered.
  std::deque<std::string> Texts;
  size_t NextText = 0;
  bool IsEntering = false;
  /// Headers that pass as `#pragma once` for now.
  std::vector<clang::FileEntryRef> HeldBack;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_REPLAY_H

//===- HeaderBodies.h - Which bodies of a C header a unit must parse ------===//

#ifndef ATTRLINT_LIB_ENGINE_HEADERBODIES_H
#define ATTRLINT_LIB_ENGINE_HEADERBODIES_H

#include "BodyWordings.h"
#include "DeferredBodies.h"
#include "Fingerprints.h"
#include "attrlint/Engine/InertBodies.h"

namespace attrlint {

/// Uses and extends InertBodies for one unit.
class HeaderBodies {
public:
  HeaderBodies(Unit &U, clang::Sema &S, DeferredBodies &Bodies,
               InertBodies &Known)
      : U(U), S(S), Bodies(Bodies), Known(Known), Prints(U),
        Wordings(BodyWordings::listenTo(S.getPreprocessor(), Known)) {}

  /// Defers the body that the parser stands at, if it is known to be inert.
  bool tryToDefer(clang::FunctionDecl &Function);
  /// The parser has finished a declaration at file scope.
  void see(const clang::FunctionDecl &Function);
  /// Parses the deferred bodies that the unit turned out to use or to affect.
  void endUnit();
  /// A check made something of the code at Loc.
  void noteRelevant(clang::SourceLocation Loc) { Relevant.push_back(Loc); }
  /// Adds the bodies that were parsed, and were not relevant.
  void learn();

private:
  struct Body {
    clang::FunctionDecl *Function = nullptr;
    uint64_t Text = 0;
    /// The values that __COUNTER__ took in it.
    unsigned FirstCount = 0, EndCount = 0;
    /// What its identifiers, and then its reading's tags, name at file scope.
    ArrayRef<clang::NamedDecl *> Named;
    /// An index into the readings of Text.
    size_t Reading = 0;
  };

  void lookUp(const clang::IdentifierInfo &Name, bool OnlyTags);
  /// Sets Current.
  bool isInert(clang::FunctionDecl &Function, const Wording &Words);
  uint64_t digestText(const clang::FunctionDecl &Function,
                      const Wording &Words);
  uint64_t digestTags(ArrayRef<std::string> Tags);
  uint64_t digestSequel(const Body &Read);
  InertBodies::Reading &readingOf(const Body &Read) {
    return Known.ByText[Read.Text][Read.Reading];
  }

  Unit &U;
  clang::Sema &S;
  DeferredBodies &Bodies;
  InertBodies &Known;
  Fingerprints Prints;
  BodyWordings &Wordings;
  llvm::BumpPtrAllocator Storage;

  /// The body that is being read.
  Body Current;
  SmallVector<clang::NamedDecl *, 64> Named;
  /// How many of Named come from its identifiers.
  size_t NamedInText = 0;

  std::vector<Body> Deferred, Candidates;
  std::vector<clang::SourceLocation> Relevant;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_ENGINE_HEADERBODIES_H

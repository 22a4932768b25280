//===- LazyParse.h - Deciding which function bodies to parse --------------===//

#ifndef ATTRLINT_LIB_ENGINE_LAZYPARSE_H
#define ATTRLINT_LIB_ENGINE_LAZYPARSE_H

#include "HeaderBodies.h"
#include "LibraryTemplates.h"

namespace attrlint {

/// Leaves a body in a system header, or an inert one, unparsed until a check
/// asks for it. The checks find what they would after a plain parse.
class LazyParse final : public BodySupplier {
public:
  LazyParse(Unit &U, clang::Sema &S, InertBodies &Known)
      : U(U), S(S), Known(Known), Bodies(S), Headers(U, S, Bodies, Known),
        Templates(U) {}

  /// The parser stands at the body of Owner. True if it must skip that.
  bool tryToDefer(clang::Decl &Owner);
  void see(const clang::Token &Tok) { Templates.see(Tok); }
  /// Takes each declaration at file scope, and each instantiated function.
  void see(clang::Decl &Declaration);
  /// Parses what the matchers must see.
  void beginChecks();
  void endChecks();

  void supply(const clang::FunctionDecl &Definition) override {
    Bodies.parse(Definition);
  }
  void noteRelevant(clang::SourceLocation Loc) override {
    Headers.noteRelevant(Loc);
  }

private:
  Unit &U;
  clang::Sema &S;
  InertBodies &Known;
  DeferredBodies Bodies;
  HeaderBodies Headers;
  LibraryTemplates Templates;
  std::vector<const clang::FunctionDecl *> SkippedInstances;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_ENGINE_LAZYPARSE_H

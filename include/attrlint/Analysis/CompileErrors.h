//===- CompileErrors.h - The errors of a parse ----------------------------===//
//
// Some errors are our findings: Clang drops `aligned(24)` and leaves only its
// complaint. Others mark code whose AST has gaps and must not be judged.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_ANALYSIS_COMPILEERRORS_H
#define ATTRLINT_ANALYSIS_COMPILEERRORS_H

#include "attrlint/Analysis/WrittenAttributes.h"
#include "clang/Basic/Diagnostic.h"

namespace clang {
class ASTContext;
class NamedDecl;
class Sema;
} // namespace clang

namespace attrlint {

struct CompileError {
  unsigned ID = 0;
  clang::SourceLocation Loc;
  std::string Message;

  /// If the error is about an attribute's argument: indices into the unit's
  /// attributes and that one's arguments, and the value if it is known.
  struct Argument {
    size_t Attribute = 0, Index = 0;
    std::optional<int64_t> Value;
  };
  std::optional<Argument> About;

  /// The innermost template that was being instantiated, and where.
  const clang::NamedDecl *Instantiation = nullptr;
  clang::SourceLocation InstantiatedAt;
};

/// Stands between the compiler and its diagnostic client during the parse.
class CompileErrors final : private clang::DiagnosticConsumer {
public:
  explicit CompileErrors(const WrittenAttributes &Attributes)
      : Attributes(Attributes) {}
  ~CompileErrors() override { stopListening(); }

  /// Returns the context of S, so that callers need not include Sema.
  clang::ASTContext &listenTo(clang::Sema &S);
  void stopListening();

  ArrayRef<CompileError> all() const { return Errors; }

  /// After a missing header, any macro or type may mean something else.
  bool hasFatal() const { return HasFatal; }

  /// Whether an error may have cost the code in Range a part of its AST.
  bool damages(clang::SourceRange Range) const;

private:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;
  CompileError describe(const clang::Diagnostic &Info) const;

  const WrittenAttributes &Attributes;
  clang::Sema *Parse = nullptr;
  clang::DiagnosticsEngine *Diags = nullptr;
  clang::DiagnosticConsumer *Client = nullptr;
  std::unique_ptr<clang::DiagnosticConsumer> OwnedClient;
  std::vector<CompileError> Errors;
  std::set<clang::SourceLocation> Damage;
  /// Clang's own flag is set only by the diagnostic that follows.
  bool HasFatal = false;
};

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_COMPILEERRORS_H

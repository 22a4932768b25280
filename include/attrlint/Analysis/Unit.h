//===- Unit.h - One translation unit under analysis -----------------------===//

#ifndef ATTRLINT_ANALYSIS_UNIT_H
#define ATTRLINT_ANALYSIS_UNIT_H

#include "attrlint/Analysis/CompileErrors.h"
#include "attrlint/Analysis/Directives.h"
#include "attrlint/Analysis/WrittenAttributes.h"
#include "attrlint/Core/Finding.h"
#include "attrlint/Core/Settings.h"
#include "attrlint/Core/Summary.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Preprocessor.h"

namespace attrlint {

/// A host that leaves function bodies unparsed, until they are needed.
class BodySupplier {
public:
  virtual ~BodySupplier() = default;
  virtual void supply(const clang::FunctionDecl &Definition) = 0;
  virtual void noteRelevant(clang::SourceLocation Loc) = 0;
};

/// The AST, what the parse knew and the AST forgot, and the facts learnt so
/// far.
class Unit {
public:
  /// Starts to listen to PP, which must not have read a token.
  Unit(clang::Preprocessor &PP, const CheckOptions &Config);

  /// The preprocessor takes only one watcher, and that is ours.
  void watchTokens(std::function<void(const clang::Token &)> Watcher);
  /// Supplier is null if all bodies are parsed.
  void beginParse(clang::Sema &S, BodySupplier *Supplier);
  void endParse();

  clang::ASTContext &context() const { return *Context; }
  clang::Preprocessor &preprocessor() const { return PP; }
  const clang::SourceManager &sources() const { return PP.getSourceManager(); }
  const CheckOptions &settings() const { return Config; }
  const WrittenAttributes &attributes() const { return Attributes; }
  const Directives &directives() const { return *Preprocessing; }
  const CompileErrors &errors() const { return Errors; }

  /// Must precede reading the body of a function in a header that the unit may
  /// not use, or in a system header. Making a Body does it.
  void needBody(const clang::FunctionDecl &Definition) const {
    if (Bodies)
      Bodies->supply(Definition);
  }
  /// The code at Loc can affect a result, so no unit may leave it unparsed.
  /// Matching it or locating it says as much.
  void noteRelevant(clang::SourceLocation Loc) const {
    if (Bodies)
      Bodies->noteRelevant(Loc);
  }

  /// Where the user wrote the token: in a macro's argument, or else at the
  /// macro's use.
  Location locate(clang::SourceLocation Loc);
  FileRef fileOf(clang::SourceLocation Loc);
  /// False in system headers, which are neither reported nor edited.
  bool isUserCode(clang::SourceLocation Loc) const;
  bool isInMainFile(clang::SourceLocation Loc) const;

  /// As the source would spell it.
  std::string spell(clang::QualType Type) const;
  /// `struct frame`, or the typedef's name if there is no tag.
  std::string nameOf(const clang::RecordDecl &Record) const;

  /// An analysis that checks share. The first call constructs it from this.
  template <typename T> T &get() { return Analyses.get<T>(*this); }

  template <typename FactT> void record(FactT Fact) {
    Facts.add(std::move(Fact));
  }
  void report(Finding Found) {
    if (Found.At)
      record(std::move(Found));
  }
  Summary takeFacts() { return std::move(Facts); }

private:
  FileRef fileOf(clang::FileID ID);

  clang::Preprocessor &PP;
  const CheckOptions &Config;
  clang::ASTContext *Context = nullptr;
  BodySupplier *Bodies = nullptr;
  WrittenAttributes Attributes;
  /// Owned by PP.
  Directives *Preprocessing;
  CompileErrors Errors;
  llvm::DenseMap<clang::FileID, FileRef> Files;
  TypeMap Analyses;
  Summary Facts;
};

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_UNIT_H

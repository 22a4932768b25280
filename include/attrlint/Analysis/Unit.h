//===- Unit.h - One translation unit under analysis -----------------------===//

#ifndef ATTRLINT_ANALYSIS_UNIT_H
#define ATTRLINT_ANALYSIS_UNIT_H

#include "attrlint/Analysis/CompileErrors.h"
#include "attrlint/Analysis/Directives.h"
#include "attrlint/Analysis/FileScope.h"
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
  void noteFinished(clang::Decl &AtFileScope) { Scope.addThrough(AtFileScope); }
  /// The parse may go on with another text.
  void forgetMainFile() { Files.erase(sources().getMainFileID()); }
  void endParse();

  clang::ASTContext &context() const { return *Context; }
  clang::Preprocessor &preprocessor() const { return PP; }
  const clang::SourceManager &sources() const { return PP.getSourceManager(); }
  const CheckOptions &settings() const { return Config; }
  const WrittenAttributes &attributes() const { return Attributes; }
  const Directives &directives() const { return *Preprocessing; }
  const CompileErrors &errors() const { return Errors; }
  const FileScope &fileScope() const { return Scope; }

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
  /// Counts only inside a function. Its place cannot tell that, since one macro
  /// may write both a struct and a function.
  void noteRelevant(const clang::Decl &Declaration) const;
  void noteRelevant(const clang::Stmt &Node) const;

  /// Where the user wrote the token: in a macro's argument, or else at the
  /// macro's use.
  Location locate(clang::SourceLocation Loc);
  Location locate(const clang::Decl &Declaration);
  FileRef fileOf(clang::SourceLocation Loc);
  /// The files that have been located in, by path. Each has its first reading.
  llvm::StringMap<clang::FileID> locatedFiles() const;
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
  const Summary &facts() const { return Facts; }

private:
  struct ReadFile {
    FileRef Ref;
    /// Most files have no suppression, and then need no facts about their
    /// macros.
    std::optional<bool> MaySuppress;
  };

  FileRef fileOf(clang::FileID ID);
  bool maySuppress(clang::FileID ID);
  void recordMacroSteps(clang::SourceLocation Loc, const Location &Use);
  Location placeOf(clang::SourceLocation Loc);

  clang::Preprocessor &PP;
  const CheckOptions &Config;
  clang::ASTContext *Context = nullptr;
  BodySupplier *Bodies = nullptr;
  WrittenAttributes Attributes;
  /// Owned by PP.
  Directives *Preprocessing;
  CompileErrors Errors;
  FileScope Scope;
  llvm::DenseMap<clang::FileID, ReadFile> Files;
  TypeMap Analyses;
  Summary Facts;
};

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_UNIT_H

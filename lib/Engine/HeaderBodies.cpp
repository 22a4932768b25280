//===- HeaderBodies.cpp - Which bodies of a C header a unit must parse ----===//

#include "HeaderBodies.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "llvm/ADT/StableHashing.h"

using namespace clang;

namespace attrlint {

namespace {

/// Finds the tags that a body depends on. Stops at what is more than code to
/// the rest of the unit, such as the declaration of a type or of a symbol.
struct Dependencies final : ConstDynamicRecursiveASTVisitor {
  Dependencies(unsigned FirstCount, unsigned EndCount)
      : FirstCount(FirstCount), EndCount(EndCount) {}

  void add(QualType Type) {
    if (Type.isNull())
      return;
    const clang::Type *Core = Type.getTypePtr();
    while (Core != Core->getPointeeOrArrayElementType())
      Core = Core->getPointeeOrArrayElementType();
    if (const TagDecl *Tag = Core->getAsTagDecl(); Tag && Tag->getIdentifier())
      Tags.insert(Tag->getName());
  }

  bool VisitExpr(const Expr *Value) override {
    add(Value->getType());
    return true;
  }
  bool VisitTypeLoc(TypeLoc Written) override {
    add(Written.getType());
    return true;
  }
  bool VisitDeclRefExpr(const DeclRefExpr *Name) override {
    return !Name->getDecl()->isImplicit() ||
           Name->getDecl()->getName().starts_with("__");
  }

  bool isLocal(const Decl *Each) const {
    if (const auto *Variable = dyn_cast<VarDecl>(Each))
      return !Variable->hasExternalStorage();
    // Assertions declare functions whose names nothing else can have.
    SmallString<64> Ignored;
    if (const auto *Function = dyn_cast<FunctionDecl>(Each))
      return appendUncounted(Function->getName(), FirstCount, EndCount,
                             Ignored);
    if (const auto *Record = dyn_cast<RecordDecl>(Each))
      return !Record->getIdentifier();
    return isa<LabelDecl, StaticAssertDecl>(Each);
  }

  unsigned FirstCount, EndCount;
  llvm::SmallSetVector<StringRef, 8> Tags;
};

} // namespace

void HeaderBodies::lookUp(const IdentifierInfo &Name, bool OnlyTags) {
  if (!Name.getFETokenInfo())
    return;
  // A builtin is declared by whichever body uses it first.
  for (NamedDecl *Each : S.IdResolver.decls(&Name))
    if (!Each->isImplicit() && (!OnlyTags || isa<TagDecl>(Each)) &&
        !isa<ParmVarDecl>(Each))
      Named.push_back(Each);
}

uint64_t HeaderBodies::digestText(const FunctionDecl &Function,
                                  const Wording &Words) {
  SmallVector<uint64_t, 64> Parts{Words.Digest, Prints.of(Function)};
  for (const ParmVarDecl *Parameter : Function.parameters())
    Parts.push_back(digestOf(Parameter->getName()));
  for (const IdentifierInfo *Name : Words.Names)
    lookUp(*Name, /*OnlyTags=*/false);
  for (const NamedDecl *Each : Named)
    Parts.push_back(Prints.of(*Each));
  return llvm::stable_hash_combine(Parts);
}

uint64_t HeaderBodies::digestTags(ArrayRef<std::string> Tags) {
  Named.truncate(NamedInText);
  for (StringRef Tag : Tags)
    if (auto Found = S.Context.Idents.find(Tag);
        Found != S.Context.Idents.end())
      lookUp(*Found->second, /*OnlyTags=*/true);
  SmallVector<uint64_t, 16> Parts;
  for (const NamedDecl *Each : ArrayRef(Named).drop_front(NamedInText))
    Parts.push_back(Prints.of(*Each));
  return llvm::stable_hash_combine(Parts);
}

uint64_t HeaderBodies::digestSequel(const Body &Read) {
  SmallVector<uint64_t, 16> Parts;
  for (const NamedDecl *Each : Read.Named)
    if (const NamedDecl *Latest = Each->getMostRecentDecl(); Latest != Each)
      Parts.push_back(Prints.of(*Latest));
  return llvm::stable_hash_combine(Parts);
}

bool HeaderBodies::isInert(FunctionDecl &Function, const Wording &Words) {
  Named.clear();
  Current = {&Function, digestText(Function, Words), Words.FirstCount,
             Words.EndCount};
  NamedInText = Named.size();
  for (const InertBodies::Reading &Each : Known.ByText[Current.Text]) {
    if (digestTags(Each.Tags) == Each.TagsAtBody)
      return !Each.Sequels.empty();
    ++Current.Reading;
  }
  return false;
}

bool HeaderBodies::tryToDefer(FunctionDecl &Function) {
  const SkippedText *Unread = nullptr;
  if (std::optional<Wording> Words = Wordings.recall(Bodies.firstToken())) {
    if (!isInert(Function, *Words))
      return false;
    Unread = &Wordings.skip();
  } else if (std::optional<Wording> Read = Wordings.learn(Bodies.read());
             !Read || !isInert(Function, *Read)) {
    Bodies.putBack();
    return false;
  }
  Current.Named = ArrayRef(Named).copy(Storage);
  Bodies.defer(Function, Current.Named.take_front(NamedInText), Unread);
  Deferred.push_back(std::exchange(Current, {}));
  return true;
}

void HeaderBodies::see(const FunctionDecl &Function) {
  if (&Function != Current.Function)
    return;
  Body Read = std::exchange(Current, {});
  Dependencies Found(Read.FirstCount, Read.EndCount);
  if (!llvm::all_of(Function.decls(),
                    [&](const Decl *Each) { return Found.isLocal(Each); }))
    return;
  auto &Readings = Known.ByText[Read.Text];
  if (Read.Reading == Readings.size()) {
    if (!Found.TraverseStmt(Function.getBody()))
      return;
    std::vector<std::string> Tags(Found.Tags.begin(), Found.Tags.end());
    uint64_t TagsAtBody = digestTags(Tags);
    Readings.push_back({std::move(Tags), TagsAtBody});
  }
  Read.Named = ArrayRef(Named).copy(Storage);
  Candidates.push_back(Read);
}

/// Checks ask whether anything refers to such a definition.
static bool seemsUnused(const NamedDecl *Named) {
  const auto *Variable = dyn_cast<VarDecl>(Named);
  const auto *Function = dyn_cast<FunctionDecl>(Named);
  return ((Variable && Variable->hasDefinition()) ||
          (Function && !Function->isInlined() && Function->isDefined())) &&
         !Named->isReferenced();
}

void HeaderBodies::endUnit() {
  for (const Body &Read : Deferred) {
    if (!llvm::is_contained(readingOf(Read).Sequels, digestSequel(Read))) {
      Bodies.parse(*Read.Function);
      Candidates.push_back(Read);
    } else if (llvm::any_of(Read.Named, seemsUnused)) {
      Bodies.parse(*Read.Function);
    }
  }
  // Callers follow their callees, so this rarely takes a second round.
  for (bool IsDone = false; !std::exchange(IsDone, true);) {
    for (const Body &Read : llvm::reverse(Deferred)) {
      if (Bodies.isWaiting(*Read.Function) && Read.Function->isReferenced()) {
        Bodies.parse(*Read.Function);
        IsDone = false;
      }
    }
  }
}

void HeaderBodies::learn() {
  if (Candidates.empty() || S.getDiagnostics().hasErrorOccurred())
    return;
  for (SourceLocation &Loc : Relevant)
    Loc = U.sources().getExpansionLoc(Loc);
  llvm::sort(Relevant);
  for (const Body &Read : Candidates) {
    CharSourceRange Text = U.sources().getExpansionRange(
        Read.Function->getBody()->getSourceRange());
    auto First = llvm::lower_bound(Relevant, Text.getBegin());
    if (First == Relevant.end() || Text.getEnd() < *First)
      readingOf(Read).Sequels.push_back(digestSequel(Read));
  }
}

} // namespace attrlint

//===- HeaderBodies.cpp - Which bodies of a C header a unit must parse ----===//

#include "HeaderBodies.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace attrlint {

/// Appends Text with the values of __COUNTER__ counted from First, since they
/// differ among units. False if Text has none.
static bool appendUncounted(StringRef Text, unsigned First, unsigned End,
                            SmallVectorImpl<char> &Result) {
  bool HasCount = false;
  while (!Text.empty()) {
    StringRef Letters = Text.take_until(llvm::isDigit);
    StringRef Digits = Text.substr(Letters.size()).take_while(llvm::isDigit);
    Text = Text.substr(Letters.size() + Digits.size());
    unsigned Number = 0;
    bool IsCount =
        !Digits.getAsInteger(10, Number) && First <= Number && Number < End;
    (IsCount ? Letters + "#" + Twine(Number - First) : Letters + Digits)
        .toVector(Result);
    HasCount |= IsCount;
  }
  return HasCount;
}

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

uint64_t HeaderBodies::digestText(const Body &Read, ArrayRef<Token> Tokens) {
  SmallString<4096> Text;
  auto Append = [&](auto Number) {
    Text.append(StringRef(reinterpret_cast<char *>(&Number), sizeof(Number)));
  };
  Append(Prints.of(*Read.Function));
  for (const ParmVarDecl *Parameter : Read.Function->parameters())
    Append(digestOf(Parameter->getName()));
  llvm::SmallPtrSet<const IdentifierInfo *, 32> Seen;
  for (const Token &Tok : Tokens) {
    Append(Tok.getKind());
    StringRef Spelling;
    SmallString<32> Buffer;
    if (Tok.is(tok::identifier)) {
      Spelling = Tok.getIdentifierInfo()->getName();
      if (Seen.insert(Tok.getIdentifierInfo()).second)
        lookUp(*Tok.getIdentifierInfo(), /*OnlyTags=*/false);
    } else if (Tok.isLiteral()) {
      Spelling = S.getPreprocessor().getSpelling(Tok, Buffer);
    } else {
      continue;
    }
    if (Read.FirstCount != Read.EndCount && Tok.getLocation().isMacroID())
      appendUncounted(Spelling, Read.FirstCount, Read.EndCount, Text);
    else
      Text += Spelling;
  }
  for (const NamedDecl *Each : Named)
    Append(Prints.of(*Each));
  return digestOf(Text);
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

bool HeaderBodies::tryToDefer(FunctionDecl &Function, ArrayRef<Token> Tokens,
                              unsigned FirstCount) {
  Named.clear();
  Current = {&Function, 0, FirstCount, S.getPreprocessor().getCounterValue()};
  Current.Text = digestText(Current, Tokens);
  NamedInText = Named.size();
  for (const InertBodies::Reading &Each : Known.ByText[Current.Text]) {
    if (digestTags(Each.Tags) == Each.TagsAtBody) {
      if (Each.Sequels.empty())
        return false;
      Current.Named = ArrayRef(Named).copy(Storage);
      Bodies.defer(Function, Current.Named.take_front(NamedInText));
      Deferred.push_back(std::exchange(Current, {}));
      return true;
    }
    ++Current.Reading;
  }
  return false;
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

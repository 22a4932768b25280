//===- Surroundings.cpp - What stands around an attribute -----------------===//

#include "Surroundings.h"
#include "attrlint/Core/Text.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"

using namespace clang;

namespace attrlint {

static std::optional<unsigned> offsetIn(FileID File, SourceLocation Loc,
                                        const SourceManager &SM) {
  auto [Own, Offset] = SM.getDecomposedExpansionLoc(Loc);
  return Own == File ? std::optional(Offset) : std::nullopt;
}

namespace {

/// Finds the file-scope declarations that reach into a stretch of a file.
class DeclarationIndex {
public:
  explicit DeclarationIndex(Unit &U) {
    const SourceManager &SM = U.sources();
    for (const Decl *Each : U.fileScope().OfUser) {
      FileID Home = SM.getFileID(SM.getExpansionLoc(Each->getLocation()));
      ByFile[Home].push_back(
          {Each, offsetIn(Home, Each->getBeginLoc(), SM).value_or(0),
           offsetIn(Home, Each->getEndLoc(), SM).value_or(UINT_MAX)});
    }
    // Declarations can overlap, as in `struct s {} a, b;`. Widening them to
    // keep both ends sorted allows a binary search.
    for (std::vector<Extent> &All : llvm::make_second_range(ByFile))
      for (size_t Next = 1, Back = All.size() - 1; Back != 0; ++Next, --Back) {
        All[Next].End = std::max(All[Next].End, All[Next - 1].End);
        All[Back - 1].Begin = std::min(All[Back - 1].Begin, All[Back].Begin);
      }
  }

  struct Extent {
    const Decl *Declaration;
    unsigned Begin, End;
  };

  ArrayRef<Extent> between(FileID File, unsigned Begin, unsigned End) {
    ArrayRef<Extent> All = ByFile[File];
    const Extent *First = llvm::partition_point(
        All, [&](const Extent &Each) { return Each.End < Begin; });
    return ArrayRef(First, All.end()).take_while([&](const Extent &Each) {
      return Each.Begin <= End;
    });
  }

private:
  llvm::DenseMap<FileID, std::vector<Extent>> ByFile;
};

class SurroundingsFinder final : public Surroundings,
                                 public ConstDynamicRecursiveASTVisitor {
public:
  SurroundingsFinder(const AttributeSpecifier &Written, Unit &U)
      : Written(Written), U(U), SM(U.sources()),
        Home(SM.getFileID(SM.getExpansionLoc(Written.Range.getBegin()))) {
    SourceLocation From = Written.EarlierBrace.isValid() ? Written.EarlierBrace
                                                         : Written.Before.Loc;
    for (const auto &Each : U.get<DeclarationIndex>().between(
             Home, offsetIn(Home, From, SM).value_or(0),
             offsetIn(Home, Written.After.Loc, SM).value_or(UINT_MAX)))
      TraverseDecl(Each.Declaration);
  }

private:
  bool TraverseDecl(const Decl *Node) override {
    if (Node &&

        SM.getFileID(SM.getExpansionLoc(Node->getLocation())) != Home)
      return true;
    if (const auto *Function = dyn_cast_or_null<FunctionDecl>(Node);
        Function && isWithin(Function->getSourceRange()))
      U.needBody(*Function);
    return ConstDynamicRecursiveASTVisitor::TraverseDecl(Node);
  }

  bool isWithin(SourceRange Range) const {
    return Range.isValid() &&
           SM.isPointWithin(Written.Range.getBegin(), Range.getBegin(),
                            Range.getEnd());
  }

  void consider(const NamedDecl &Named, const TypeSourceInfo *Type) {
    if (!Type || Named.isInvalidDecl())
      return;
    SourceRange Head(Named.getBeginLoc(), Named.getLocation());
    if (Written.After.Loc == Head.getBegin() || isWithin(Head) ||
        Written.Before.Loc == Head.getEnd() ||
        Written.Before.Loc == Type->getTypeLoc().getEndLoc()) {
      Subject = Type->getType();
      Extent = Head;
      IsInCast = false;
    }
  }

  bool VisitTagDecl(const TagDecl *Tag) override {
    if (!Tag->isThisDeclarationADefinition()) {
      if (Tag->getLocation() == Written.After.Loc)
        Redeclared = Tag->getDefinition();
      return true;
    }
    if (Tag->getBraceRange().getEnd() == Written.EarlierBrace)
      Earlier = Tag;
    if (Tag->getInnerLocStart() == Written.After.Loc)
      Later = Tag;
    if (isWithin(Tag->getBraceRange()))
      IsAmongMembers = true;
    return true;
  }
  bool VisitTypedefNameDecl(const TypedefNameDecl *Typedef) override {
    consider(*Typedef, Typedef->getTypeSourceInfo());
    return true;
  }
  bool VisitDeclaratorDecl(const DeclaratorDecl *Declarator) override {
    consider(*Declarator, Declarator->getTypeSourceInfo());
    return true;
  }
  bool VisitExplicitCastExpr(const ExplicitCastExpr *Cast) override {
    if (SourceRange Head(Cast->getBeginLoc(),
                         Cast->getSubExprAsWritten()->getBeginLoc());
        isWithin(Head)) {
      Subject = Cast->getTypeAsWritten();
      Extent = Head;
      IsInCast = true;
    }
    return true;
  }

  const AttributeSpecifier &Written;
  const Unit &U;
  const SourceManager &SM;
  FileID Home;
};

} // namespace

Surroundings surroundingsOf(const AttributeSpecifier &Written, Unit &U) {
  return SurroundingsFinder(Written, U);
}

} // namespace attrlint

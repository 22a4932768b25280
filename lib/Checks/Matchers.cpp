//===- Matchers.cpp - The matchers of all checks, in one traversal --------===//

#include "Matchers.h"
#include "attrlint/Analysis/Functions.h"
#include "clang/AST/RecursiveASTVisitor.h"

using namespace clang;
using namespace clang::ast_matchers;
using ast_matchers::internal::ASTMatchFinder;
using ast_matchers::internal::BoundNodesTreeBuilder;
using ast_matchers::internal::DynMatcherInterface;

namespace attrlint {

/// Whether all that Node holds is among its children.
static bool holdsOnlyChildren(const Stmt &Node) {
  return isa<ImplicitCastExpr, ParenExpr, IntegerLiteral, BinaryOperator,
             UnaryOperator, CallExpr, CompoundStmt, ArraySubscriptExpr,
             ConditionalOperator, ReturnStmt, IfStmt, DoStmt, StmtExpr,
             StringLiteral>(Node);
}

/// In C, such a type holds no expression and no parameter.
static bool isOnlyNamed(const Type &Written) {
  const auto *Pointer = dyn_cast<PointerType>(&Written);
  return isa<BuiltinType, TypedefType, TagType>(
      Pointer ? *Pointer->getPointeeType() : Written);
}

/// Its wrapper costs as much as most matchers do, only to serve `traverse()`.
static const DynMatcherInterface &coreOf(const Matchers::Matcher &Pattern) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return *reinterpret_cast<const DynMatcherInterface *>(Pattern.getID().second);
}

class Matchers::Traversal : public RecursiveASTVisitor<Traversal> {
public:
  Traversal(ArrayRef<Entry> All, ASTMatchFinder &Finder)
      : All(All), Finder(Finder),
        HasTemplates(Finder.getASTContext().getLangOpts().CPlusPlus) {}

  static bool shouldVisitTemplateInstantiations() { return true; }
  static bool shouldVisitImplicitCode() { return true; }

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): as CRTP does
  bool TraverseDecl(Decl *Node) {
    if (!Node)
      return true;
    offer(*Node, ByDeclKind[Node->getKind()]);
    const auto *Function = dyn_cast<FunctionDecl>(Node);
    return (Function && isWrittenOnDemand(*Function)) ||
           RecursiveASTVisitor::TraverseDecl(Node);
  }

  bool TraverseStmt(Stmt *Node) {
    if (!Node)
      return true;
    offer(*Node, ByStmtClass[Node->getStmtClass()]);
    // Without templates, a name has nothing in it.
    if (!holdsOnlyChildren(*Node) &&
        (HasTemplates || !isa<DeclRefExpr, MemberExpr>(Node)))
      return RecursiveASTVisitor::TraverseStmt(Node);
    for (Stmt *Child : Node->children())
      TraverseStmt(Child);
    return true;
  }

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): as CRTP does
  bool TraverseTypeLoc(TypeLoc Written, bool TraverseQualifier = true) {
    return (!HasTemplates && !Written.isNull() &&
            isOnlyNamed(*Written.getTypePtr())) ||
           RecursiveASTVisitor::TraverseTypeLoc(Written, TraverseQualifier);
  }

private:
  /// Unset until a node of the kind is seen.
  using Candidates = std::optional<SmallVector<const Entry *, 0>>;

  template <typename NodeT> void offer(const NodeT &Node, Candidates &OfKind) {
    if (!OfKind || !OfKind->empty())
      match(DynTypedNode::create(Node), OfKind);
  }

  void match(const DynTypedNode &Node, Candidates &OfKind) {
    if (!OfKind) {
      OfKind.emplace();
      for (const Entry &Each : All)
        if (Each.Pattern.canMatchNodesOfKind(Node.getNodeKind()))
          OfKind->push_back(&Each);
    }
    for (const Entry *Each : *OfKind)
      if (BoundNodesTreeBuilder Unused;
          coreOf(Each->Pattern).dynMatches(Node, &Finder, &Unused))
        Each->Handle(Node);
  }

  ArrayRef<Entry> All;
  ASTMatchFinder &Finder;
  bool HasTemplates;
  std::array<Candidates, Stmt::lastStmtConstant + 1> ByStmtClass;
  std::array<Candidates, Decl::lastDecl + 1> ByDeclKind;
};

namespace {
/// A matcher needs a finder, and only another matcher is given one.
AST_MATCHER_P(Decl, lendsFinder, llvm::function_ref<void(ASTMatchFinder &)>,
              Borrower) {
  Borrower(*Finder);
  return false;
}
} // namespace

void Matchers::match(ArrayRef<Decl *> Scope, ASTContext &Context) const {
  ast_matchers::match(decl(lendsFinder([&](ASTMatchFinder &Finder) {
                        Traversal Walk(All, Finder);
                        for (Decl *Each : Scope)
                          Walk.TraverseDecl(Each);
                      })),
                      *Context.getTranslationUnitDecl(), Context);
}

} // namespace attrlint

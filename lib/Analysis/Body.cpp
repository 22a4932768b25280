//===- Body.cpp - The code of one function, walked once -------------------===//

#include "attrlint/Analysis/Body.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ParentMapContext.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace attrlint {

QualType Call::parameterType(size_t Index) const {
  if (Callee)
    return Index < Callee->getNumParams()
               ? Callee->getParamDecl(Index)->getType()
               : QualType();
  QualType Pointee =
      cast<CallExpr>(Node)->getCallee()->getType()->getPointeeType();
  const auto *Prototype =
      Pointee.isNull() ? nullptr : Pointee->getAs<FunctionProtoType>();
  return Prototype && Index < Prototype->getNumParams()
             ? Prototype->getParamType(Index)
             : QualType();
}

StringRef Call::name() const {
  return Callee && Callee->getIdentifier() ? Callee->getName() : "";
}

std::optional<Call> asCall(const Stmt &Node) {
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&Node))
    return Call{Construct,
                Construct->getConstructor(),
                {Construct->getArgs(), Construct->getNumArgs()}};
  const auto *E = dyn_cast<CallExpr>(&Node);
  if (!E)
    return std::nullopt;
  Call Result{E, E->getDirectCallee(), {E->getArgs(), E->getNumArgs()}};
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Result.Callee);
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(E))
    Result.Object = Member->getImplicitObjectArgument();
  else if (isa<CXXOperatorCallExpr>(E) && Method &&
           !Method->isExplicitObjectMemberFunction())
    Result.Object = Result.Arguments.consume_front();
  return Result;
}

const Expr *forwardedOperand(const Stmt &Node) {
  std::optional<Call> Called = asCall(Node);
  // By name, since -fno-builtin takes their builtin IDs away.
  return Called && Called->Arguments.size() == 1 &&
                 llvm::is_contained<StringRef>({"move", "forward", "as_const"},
                                               Called->name()) &&
                 Called->Callee->isInStdNamespace()
             ? Called->Arguments.front()
             : nullptr;
}

void forEachEvaluatedChild(const Stmt &Node, const ASTContext &Context,
                           llvm::function_ref<void(const Stmt *)> Visit) {
  switch (Node.getStmtClass()) {
  case Stmt::UnaryExprOrTypeTraitExprClass:
  case Stmt::CXXNoexceptExprClass:
  case Stmt::CXXTypeidExprClass:
  case Stmt::RequiresExprClass:
    return;
  case Stmt::GenericSelectionExprClass:
    if (const auto &Selection = cast<GenericSelectionExpr>(Node);
        !Selection.isResultDependent())
      Visit(Selection.getResultExpr());
    return;
  case Stmt::ChooseExprClass:
    if (const auto &Choice = cast<ChooseExpr>(Node);
        !Choice.isConditionDependent())
      Visit(Choice.getChosenSubExpr());
    return;
  case Stmt::LambdaExprClass:
    for (const Expr *Capture : cast<LambdaExpr>(Node).capture_inits())
      if (Capture)
        Visit(Capture);
    return;
  case Stmt::CXXDefaultInitExprClass:
    return Visit(cast<CXXDefaultInitExpr>(Node).getExpr());
  case Stmt::CallExprClass:
    if (cast<CallExpr>(Node).isUnevaluatedBuiltinCall(Context))
      return;
    break;
  default:
    break;
  }
  for (const Stmt *Child : Node.children())
    if (Child)
      Visit(Child);
}

Body::Body(Unit &U, const DeclaratorDecl &Owner) : U(U), Owner(&Owner) {
  if (const FunctionDecl *Defined = nullptr;
      function() && function()->hasBody(Defined))
    U.needBody(*Defined);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Owner))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      walk(Initializer->getInit());
  if (const auto *Variable = dyn_cast<VarDecl>(&Owner))
    walk(Variable->getInit());
  else
    walk(Owner.getBody());
}

Body Body::around(Unit &U, const Stmt &Node) {
  const Stmt *Outermost = &Node;
  for (DynTypedNodeList Above = U.context().getParents(Node);
       !Above.empty() && !Above[0].get<FunctionDecl>() &&
       !Above[0].get<LambdaExpr>();
       Above = U.context().getParents(Above[0]))
    if (const auto *Statement = Above[0].get<Stmt>())
      Outermost = Statement;
  Body Result(U);
  Result.walk(Outermost);
  return Result;
}

void Body::walk(const Stmt *Node) {
  if (!Node)
    return;
  size_t FirstChild = Orphans.size();
  forEachEvaluatedChild(*Node, context(),
                        [this](const Stmt *Child) { walk(Child); });
  for (unsigned Child : ArrayRef(Orphans).drop_front(FirstChild))
    Parents[Child] = Nodes.size();
  Orphans.resize(FirstChild);
  Orphans.push_back(Nodes.size());
  Nodes.push_back(Node);
  Parents.push_back(NoParent);
  if (isa<CallExpr, CXXConstructExpr>(Node))
    if (std::optional<Call> Called = asCall(*Node))
      Calls.push_back(*Called);
}

std::optional<unsigned> Body::position(const Stmt &Node) const {
  if (Positions.empty()) {
    Positions.reserve(Nodes.size());
    for (auto [Index, Each] : llvm::enumerate(Nodes))
      Positions.try_emplace(Each, Index);
  }
  auto Found = Positions.find(&Node);
  if (Found == Positions.end())
    return std::nullopt;
  return Found->second;
}

const Stmt *Body::parent(const Stmt &Node) const {
  std::optional<unsigned> At = position(Node);
  return At && Parents[*At] != NoParent ? Nodes[Parents[*At]] : nullptr;
}

const Stmt *Body::userAt(unsigned Position) const {
  do
    Position = Parents[Position];
  while (Position != NoParent && isa<ParenExpr>(Nodes[Position]));
  return Position == NoParent ? nullptr : Nodes[Position];
}

const Stmt *Body::user(const Stmt &Node) const {
  std::optional<unsigned> At = position(Node);
  return At ? userAt(*At) : nullptr;
}

} // namespace attrlint

//===- Evaluation.cpp - Where field order is order of events --------------===//
//
// Members are initialised in the order of their declarations, and destroyed in
// reverse. C leaves the order of initialisers open, but compilers do the same.
//
//===----------------------------------------------------------------------===//

#include "Structs.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Syntax.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace attrlint {

/// Whether making, copying or destroying a Type may be seen from outside.
static bool hasEffects(QualType Type, const Unit &U, unsigned Depth = 6) {
  const CXXRecordDecl *Class =
      Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return Class != nullptr;
  if (Depth == 0)
    return true;
  auto Recurse = [&](QualType Part) { return hasEffects(Part, U, Depth - 1); };
  if (!U.isUserCode(Class->getLocation()) && Class->isInStdNamespace()) {
    // Containers do what their elements do. Locks, threads and streams act.
    StringRef Name = Class->getName();
    if (Name.contains("lock") || Name.contains("thread") ||
        Name.contains("fstream") || Name == "function" || Name == "any" ||
        Name == "future")
      return true;
    const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
    return Instance &&
           llvm::any_of(Instance->getTemplateArgs().asArray(),
                        [&](const TemplateArgument &A) {
                          return A.getKind() == TemplateArgument::Pack ||
                                 (A.getKind() == TemplateArgument::Type &&
                                  Recurse(A.getAsType()));
                        });
  }
  auto Acts = [&](const CXXMethodDecl *Method) {
    if (!isa<CXXConstructorDecl, CXXDestructorDecl>(Method) ||
        !Method->isUserProvided() || Method->isConstexpr())
      return false;
    // What a library instantiates depends on which of its bodies were parsed.
    const FunctionDecl *Defined = U.isUserCode(Method->getLocation())
                                      ? Method->getDefinition()
                                      : patternOf(*Method).getDefinition();
    if (!Defined)
      return true;
    U.needBody(*Defined);
    const auto *Block = dyn_cast_or_null<CompoundStmt>(Defined->getBody());
    const auto *Constructor = dyn_cast<CXXConstructorDecl>(Defined);
    return !Block || !Block->body_empty() ||
           (Constructor &&
            llvm::any_of(
                Constructor->inits(), [&](const CXXCtorInitializer *Each) {
                  return Each->isWritten() && Each->getInit()->HasSideEffects(
                                                  Method->getASTContext());
                }));
  };
  return llvm::any_of(Class->methods(), Acts) ||
         llvm::any_of(Class->bases(),
                      [&](auto &Base) { return Recurse(Base.getType()); }) ||
         llvm::any_of(Class->fields(),
                      [&](auto *Field) { return Recurse(Field->getType()); });
}

namespace {

/// What evaluating one field's value does and depends on.
struct Evaluation {
  Evaluation(const Expr &Value, const RecordDecl &Record, const Unit &U)
      : Record(Record), U(U) {
    visit(Value);
  }

  bool conflictsWith(const Evaluation &Other, unsigned OtherField) const {
    return UsesWholeObject || Members.contains(OtherField) ||
           (Acts && (Other.Acts || Other.ReadsMemory)) ||
           ((Acts || Moves) &&
            llvm::any_of(Variables, [&](const Decl *Variable) {
              return Other.Variables.contains(Variable);
            }));
  }
  bool isInert() const {
    return !Acts && !Moves && !UsesWholeObject && Members.empty();
  }

  void visit(const Stmt &Node) {
    const auto *Member = dyn_cast<MemberExpr>(&Node);
    const auto *Field =
        Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
    // By another name, it may still be the object that is being initialised.
    if (Field && Field->getParent() == &Record) {
      Members.insert(Field->getFieldIndex());
      if (isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()))
        return;
    }
    UsesWholeObject |= isa<CXXThisExpr>(Node);
    note(Node);
    forEachEvaluatedChild(Node, U.context(),
                          [this](const Stmt *Child) { visit(*Child); });
  }

  void note(const Stmt &Node) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(&Node)) {
      Variables.insert(Name->getDecl());
    } else if (const Expr *Loaded = operandOf(&Node, CK_LValueToRValue)) {
      const auto *Variable = asName<VarDecl>(Loaded->IgnoreParens());
      ReadsMemory |= !Variable || Variable->getType()->isReferenceType() ||
                     !(isa<ParmVarDecl>(Variable) ||
                       Variable->getType().isConstQualified());
      Acts |= Loaded->getType().isVolatileQualified();
    } else if (forwardedOperand(Node)) {
      Moves = true;
    } else if (std::optional<Call> Called = asCall(Node)) {
      ReadsMemory |= !Called->Arguments.empty() || Called->Object;
      const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Called->Callee);
      if (Method && Method->isConst() &&
          Method->getParent()->isInStdNamespace() &&
          Method->getOverloadedOperator() != OO_Call)
        return;
      Acts |=
          isa<CXXConstructExpr>(Node)
              ? hasEffects(Called->Node->getType(), U)
              : !Called->Callee || !(Called->Callee->hasAttr<ConstAttr>() ||
                                     Called->Callee->hasAttr<PureAttr>() ||
                                     Called->Node->isEvaluatable(U.context()));
    } else {
      Acts |= assignedBy(Node) ||
              isa<VAArgExpr, AtomicExpr, AsmStmt, CXXThrowExpr>(Node);
    }
  }

  const RecordDecl &Record;
  const Unit &U;
  bool Acts = false, Moves = false, ReadsMemory = false,
       UsesWholeObject = false;
  llvm::SmallDenseSet<unsigned, 2> Members;
  llvm::SmallPtrSet<const Decl *, 4> Variables;
};

} // namespace

void recordEvaluationOrder(const RecordDecl &Record,
                           ArrayRef<std::pair<unsigned, const Expr *>> Values,
                           Unit &U) {
  std::vector<Evaluation> Evaluations;
  for (const Expr *Value : llvm::make_second_range(Values))
    Evaluations.emplace_back(*Value, Record, U);
  // Each one that is not inert is compared with all others.
  constexpr ptrdiff_t MostActive = 64;
  if (llvm::count_if(Evaluations, std::not_fn(&Evaluation::isInert)) >
      MostActive)
    return U.get<Structs>().add(
        &Record, Hazard::Blocks, Values.front().second->getExprLoc(),
        "too many of these initialisers may depend on their order");
  for (auto [Own, Entry] : llvm::zip(Evaluations, Values)) {
    if (Own.isInert())
      continue;
    for (auto [Other, OtherEntry] : llvm::zip(Evaluations, Values))
      if (&Own != &Other && Own.conflictsWith(Other, OtherEntry.first))
        U.get<Structs>().add(
            &Record, Hazard::Orders, Entry.second->getExprLoc(),
            "this initialiser would run in another order relative "
            "to one that it affects or depends on",
            std::min(Entry.first, OtherEntry.first),
            std::max(Entry.first, OtherEntry.first));
  }
}

void recordMemberOrder(const CXXRecordDecl &Class, Unit &U) {
  auto &All = U.get<Structs>();
  const FieldDecl *Previous = nullptr;
  SmallVector<std::pair<unsigned, const Expr *>> Defaults;
  for (const FieldDecl *Field : Class.fields()) {
    if (const Expr *Default = Field->getInClassInitializer())
      Defaults.emplace_back(Field->getFieldIndex(), Default);
    if (!hasEffects(Field->getType(), U))
      continue;
    if (Previous)
      All.add(&Class, Hazard::Orders, Field->getLocation(),
              "this member would be constructed and destroyed in another order",
              Previous->getFieldIndex(), Field->getFieldIndex());
    Previous = Field;
  }
  recordEvaluationOrder(Class, Defaults, U);
}

} // namespace attrlint

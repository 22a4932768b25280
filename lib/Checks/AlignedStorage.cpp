//===- AlignedStorage.cpp - attr-aligned-storage --------------------------===//
//
// Finds an over-aligned type in storage that does not honour it. The address
// analysis (AddressFlow.h) finds byte buffers and allocated blocks, and this
// file adds their fix. It also finds arrays of an aligned typedef, a plain
// `new`, and packed members.
//
//===----------------------------------------------------------------------===//

#include "Inspection.h"
#include "attrlint/Analysis/AddressTracer.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/Syntax.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace attrlint {

using checks::AlignedStorage;

namespace {

/// A finding that holds unless the program replaces `operator new`.
struct PlainNew {
  Finding Found;
  auto operator<=>(const PlainNew &) const = default;
};

struct ReplacedNew {
  auto operator<=>(const ReplacedNew &) const = default;
};

AST_MATCHER(FieldDecl, isPacked) {
  return packingOf(Node) != 0 && !Node.isBitField() &&
         hasLayout(*Node.getParent());
}

AST_MATCHER(FunctionDecl, replacesNew) {
  return Node.getOverloadedOperator() == OO_New &&
         Node.doesThisDeclarationHaveABody() &&
         Node.isReplaceableGlobalAllocationFunction();
}

AST_MATCHER(CallExpr, callsAllocator) {
  const FunctionDecl *Callee = Node.getDirectCallee();
  return Callee && Callee->getIdentifier() && Callee->hasAttr<RestrictAttr>();
}

} // namespace

/// The buffer, if nothing outside its function, file or class can name it.
static const DeclaratorDecl *privateBuffer(const Place &Where) {
  if (Where.Member)
    return Where.Member->getAccess() == AS_private &&
                   isa_and_nonnull<CXXThisExpr>(Where.Pointer)
               ? Where.Member
               : nullptr;
  const VarDecl *Buffer = Where.Object;
  return Buffer->isExternallyVisible() || Buffer->getPreviousDecl() ||
                 Buffer != Buffer->getMostRecentDecl()
             ? nullptr
             : Buffer;
}

/// What `alignas` takes where Buffer is declared. Empty if nothing serves every
/// instantiation.
static std::string alignasArgument(QualType Type, const DeclaratorDecl &Buffer,
                                   const Unit &U) {
  const DeclContext *Scope = Buffer.getDeclContext();
  const auto *Function = dyn_cast<FunctionDecl>(Scope);
  const auto *Class = dyn_cast<CXXRecordDecl>(Scope);
  if ((Function && Function->isTemplateInstantiation()) ||
      (Class && Class->getTemplateInstantiationPattern())) {
    const auto *Parameter = dyn_cast<SubstTemplateTypeParmType>(Type);
    return Parameter && !Parameter->getPackIndex() &&
                   Parameter->getAssociatedDecl() == cast<Decl>(Scope)
               ? Parameter->getReplacedParameter()->getNameAsString()
               : "";
  }
  const NamedDecl *Named = declarationOf(Type);
  bool IsInSight = Named && Named->getDeclContext()->Encloses(Scope) &&
                   !isa<ClassTemplateSpecializationDecl>(Named) &&
                   U.sources().isBeforeInTranslationUnit(Named->getEndLoc(),
                                                         Buffer.getBeginLoc());
  return IsInSight ? U.spell(Type)
                   : std::to_string(alignmentOf(Type, U.context()));
}

static FixOrRefusal alignBuffer(const Escape &Fault, Unit &U) {
  const Place &Where = Fault.Where;
  if (!Where.Object && !Where.Member)
    return Note{{}, "an allocator that takes an alignment is needed here"};
  const DeclaratorDecl *Buffer = privateBuffer(Where);
  if (!Buffer)
    return Note{{}, "other code may depend on where this buffer lies"};
  QualType Type = Fault.Into.Type->getPointeeType().getUnqualifiedType();
  uint64_t Needed = alignmentOf(Type, U.context());
  Displacement ToStart{Where.Member ? -int64_t(offsetOf(*Where.Member)) : 0};
  if ((ToStart + Where.Path + Fault.Moved).alignmentFrom(Needed) < Needed)
    return Note{{}, "the offset into the buffer is misaligned too"};
  std::string Argument = alignasArgument(Type, *Buffer, U);
  if (Argument.empty() || !isSoleDeclarator(U, *Buffer))
    return Note{U.locate(Buffer->getLocation()),
                "this declaration serves more than one buffer"};

  const LangOptions &Language = U.context().getLangOpts();
  std::string Specifier = format("__attribute__((__aligned__({0})))", Needed);
  if (Language.CPlusPlus11 || Language.C11)
    Specifier =
        format("{0}({1})", Language.C11 ? "_Alignas" : "alignas", Argument);
  // A member takes the layout of its class with it.
  return makeFix(Where.Member ? FixLevel::Unsafe : FixLevel::Safe,
                 format("declare '{0}' with {1}", Buffer->getName(), Specifier),
                 {insertBefore(U, Buffer->getBeginLoc(), Specifier + " ")});
}

/// An attribute on a typedef adds alignment but no padding, so the second of
/// two such objects is misaligned. Direct access of a scalar stays correct.
static void checkElements(const Body &Code) {
  Unit &U = Code.unit();
  llvm::SmallPtrSet<const void *, 2> Reported;
  for (const Stmt *Node : Code.nodes()) {
    const Expr *Pointer = nullptr, *Index = nullptr;
    if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Node)) {
      Pointer = Element->getBase();
      Index = Element->getIdx();
    } else if (const auto *Sum = asBinary(Node, BO_Add)) {
      Pointer = Sum->getLHS();
      Index = Sum->getRHS();
    }
    QualType Type = Pointer ? Pointer->getType()->getPointeeType() : QualType();
    if (Type.isNull() || !Type->getAs<TypedefType>() || !Type->isRecordType())
      continue;
    uint64_t Size = sizeOf(Type, U.context());
    uint64_t Needed = alignmentOf(Type, U.context());
    if (Size % Needed == 0 || !U.isUserCode(Node->getBeginLoc()) ||
        (congruenceOf(*Index, Code) * int64_t(Size)).alignmentFrom(Needed) ==
            Needed ||
        !Reported.insert(Type.getTypePtr()).second)
      continue;
    U.report(
        AlignedStorage
            .defect(U.locate(Node->getBeginLoc()),
                    format("'{0}' needs alignment {1} but has size {2}, so "
                           "elements after the first are misaligned",
                           U.spell(Type), Needed, Size))
            .note(
                U.locate(Type->getAs<TypedefType>()->getDecl()->getLocation()),
                "on a typedef, 'aligned' adds no padding; put it on the "
                "struct"));
  }
}

/// The type that Node gets from the global `operator new`, with no alignment
/// passed, or null.
static QualType typeFromPlainNew(const Stmt &Node, const ASTContext &Context) {
  if (const auto *New = dyn_cast<CXXNewExpr>(&Node))
    return New->getOperatorNew() && !New->passAlignment() &&
                   New->getOperatorNew()
                       ->isReplaceableGlobalAllocationFunction() &&
                   llvm::none_of(New->placement_arguments(),
                                 [](const Expr *E) {
                                   return E->getType()->isAlignValT();
                                 })
               ? New->getAllocatedType()
               : QualType();
  std::optional<Call> Called = asCall(Node);
  if (!Called || Context.getLangOpts().AlignedAllocation ||
      !Called->name().starts_with("make_") ||
      !Called->Callee->isInStdNamespace())
    return {};
  const TemplateArgumentList *Arguments =
      Called->Callee->getTemplateSpecializationArgs();
  if (!Arguments || Arguments->get(0).getKind() != TemplateArgument::Type)
    return {};
  QualType Type = Arguments->get(0).getAsType();
  // make_unique uses a class's own operator new. make_shared never does.
  const auto *Class = Context.getBaseElementType(Type)->getAsCXXRecordDecl();
  auto LacksNew = [&](const CXXRecordDecl *Each) {
    return Each->lookup(Context.DeclarationNames.getCXXOperatorName(OO_New))
        .empty();
  };
  bool UsesGlobal =
      Called->name() == "make_shared" ||
      (Called->name() == "make_unique" &&
       (!Class || (LacksNew(Class) && Class->forallBases(LacksNew))));
  return UsesGlobal ? Type : QualType();
}

static void checkNew(const Body &Code) {
  Unit &U = Code.unit();
  uint64_t Given = U.context().getTargetInfo().getNewAlign() / CHAR_BIT;
  for (const Stmt *Node : Code.nodes()) {
    QualType Type = typeFromPlainNew(*Node, U.context());
    uint64_t Needed = alignmentOf(Type, U.context());
    if (Needed > Given && U.isUserCode(Node->getBeginLoc()))
      U.record(PlainNew{
          AlignedStorage
              .defect(U.locate(Node->getBeginLoc()),
                      format("the block from 'operator new' has alignment {0}, "
                             "but holds '{1}', which needs {2}",
                             Given, U.spell(Type), Needed))
              .offer(Note{{}, "compile as C++17 or with -faligned-new"})});
  }
}

static void checkBody(const Body &Code) {
  for (const Escape &Fault : Code.get<AddressTrace>().escapes())
    if (Fault.Kind == AddressSource::Storage)
      Code.unit().record(
          AddressRepair{Fault.At, Fault.Kind, alignBuffer(Fault, Code.unit())});
  checkElements(Code);
  if (Code.context().getLangOpts().CPlusPlus)
    checkNew(Code);
}

static void checkPackedMember(Unit &U, const FieldDecl &Field) {
  const ASTContext &Context = U.context();
  uint64_t Needed = isOverAligned(Field.getType(), Context)
                        ? alignmentOf(Field.getType(), Context)
                        : 1;
  // A GNU `aligned` that the pragma caps is attr-no-effect's to report.
  for (const auto *Attribute : Field.specific_attrs<AlignedAttr>())
    if (Attribute->isAlignas() && !Attribute->isAlignmentDependent())
      Needed = std::max<uint64_t>(Needed, Attribute->getAlignment(U.context()) /
                                              CHAR_BIT);
  const RecordDecl &Record = *Field.getParent();
  uint64_t Known = Displacement{int64_t(offsetOf(Field))}.alignmentFrom(
      alignmentOf(Context.getCanonicalTagType(&Record), Context));
  // A packed record of one member is the idiom for an unaligned access.
  if (Known >= Needed || llvm::hasSingleElement(Record.fields()))
    return;
  U.report(
      AlignedStorage
          .defect(U.locate(Field.getLocation()),
                  format("member '{0}' at offset {1} of packed '{2}' has "
                         "alignment {3}, but needs {4}",
                         Field.getName(), offsetOf(Field), U.nameOf(Record),
                         Known, Needed))
          .offer(Note{{}, "aligning it would change the record's layout"}));
}

static void explainErrors(Unit &U) {
  for (const CompileError &Problem : U.errors().all())
    if (Problem.ID == diag::err_array_element_alignment &&
        U.isUserCode(Problem.Loc))
      U.report(AlignedStorage.defect(U.locate(Problem.Loc), Problem.Message)
                   .offer(Note{{},
                               "on a typedef, 'aligned' adds no padding; wrap "
                               "the type in an aligned struct"}));
}

const Check checks::AlignedStorage{
    "attr-aligned-storage",
    "an over-aligned type in storage that does not honour it",
    [](Inspection &I) {
      I.lookAround(cxxNewExpr());
      I.lookAround(callExpr(callsAllocator()));
      I.onMatch<FieldDecl>(fieldDecl(isPacked()), checkPackedMember);
      I.onMatch<FunctionDecl>(
          functionDecl(replacesNew()),
          [](Unit &U, const auto &) { U.record(ReplacedNew()); });
      I.onBody(checkBody);
      I.onEnd(explainErrors);
    },
    [](Program &Linked) {
      Linked.get<Misalignments>().report(/*OfStorage=*/true,
                                         AlignedStorage.Name, Linked);
      if (Linked.all<ReplacedNew>().empty())
        for (const PlainNew &Each : Linked.all<PlainNew>())
          Linked.report(Each.Found);
    }};

} // namespace attrlint

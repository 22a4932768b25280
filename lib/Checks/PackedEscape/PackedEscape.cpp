//===- PackedEscape.cpp - attr-packed-escape ------------------------------===//
//
// Finds the address of a packed member in a pointer or reference that needs
// more alignment. The address analysis (AddressFlow.h) finds the faults. This
// file says where to look for them, and picks a cure from Repairs.h.
//
//===----------------------------------------------------------------------===//

#include "Inspection.h"
#include "Repairs.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Syntax.h"
#include "clang/AST/QualTypeNames.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace attrlint {

static bool isPackedMember(const Stmt &Node) {
  const auto *Member = dyn_cast<MemberExpr>(&Node);
  const auto *Field =
      Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
  return Field && packingOf(*Field) != 0;
}

namespace {
AST_MATCHER(MemberExpr, namesPackedMember) { return isPackedMember(Node); }
} // namespace

/// Whether Lvalue is only read or written, directly or as `get_unaligned` does.
static bool staysInPlace(const Stmt &Lvalue, const Body &Code) {
  const Stmt *User = Code.user(Lvalue);
  if (!User || operandOf(User, CK_LValueToRValue))
    return true;
  if (const Expr *Assigned = assignedBy(*User))
    // In C++, an assignment is an lvalue itself.
    return Assigned->IgnoreParens() == &Lvalue &&
           !cast<Expr>(User)->isGLValue();
  if (!operandOf(User, UO_AddrOf))
    return false;
  const Stmt *Pointer = User;
  for (User = Code.user(*Pointer); isa_and_nonnull<CastExpr>(User);
       User = Code.user(*Pointer)) {
    Pointer = User;
    if (promisedAlignment(cast<Expr>(Pointer)->getType(), Code.context()) != 1)
      return false;
  }
  return isa<CastExpr>(Pointer) && User &&
         (isPackedMember(*User) ||
          (operandOf(User, UO_Deref) && staysInPlace(*User, Code)));
}

/// A header can have hundreds of accessors, and they need no more than a
/// glance.
static bool mayLetMemberEscape(const Body &Code) {
  return llvm::any_of(Code.nodes(), [&](const Stmt *Node) {
    return isPackedMember(*Node) && !staysInPlace(*Node, Code);
  });
}

std::string spellAnywhere(QualType Type, const Unit &U) {
  Type = Type.getUnqualifiedType();
  const NamedDecl *Named = declarationOf(Type);
  // A declarator that wraps its name, as a function pointer's does, needs more.
  std::string Text = U.spell(Type);
  if (StringRef(Text).contains('(') ||
      (Named &&
       llvm::is_contained({AS_private, AS_protected}, Named->getAccess())))
    return "";
  if (!Named || !U.context().getLangOpts().CPlusPlus)
    return Text;
  PrintingPolicy Policy = U.context().getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  return TypeName::getFullyQualifiedName(Type, U.context(), Policy);
}

static FixOrRefusal repair(const Escape &Fault, const Body &Code) {
  if (Code.function() && Code.function()->isTemplateInstantiation())
    return Note{{}, "this template may serve types that are not packed"};
  bool IsReference = Fault.Into.Type->isReferenceType();
  if (QualType Pointee = Fault.Into.Type->getPointeeType();
      Pointee.isVolatileQualified() || Pointee->isAtomicType())
    return Note{{}, "a volatile or atomic access cannot be split or copied"};
  switch (Fault.Into.Kind) {
  case Holder::Local:
    if (Fault.Into.local().isImplicit())
      return Note{{}, "loop over an index, and subscript the member directly"};
    return IsReference ? copyIntoLocal(Fault, Code) : retypeLocal(Fault, Code);
  case Holder::Argument:
    return IsReference ? passValue(Fault, Code) : copyInAndOut(Fault, Code);
  case Holder::Object:
    return Note{{},
                "the method may change or keep its object; call it on a copy"};
  case Holder::Memory:
  case Holder::Result:
    return Note{{},
                "the address outlives this expression, so a copy would not do"};
  case Holder::Access:
    return Note{{},
                "this access relies on the pointer's type; access the "
                "member directly, or use memcpy"};
  }
  llvm_unreachable("covered switch");
}

static void offerRepairs(const Body &Code) {
  for (const Escape &Fault : Code.get<AddressTrace>().escapes())
    if (Fault.Kind != AddressSource::Storage)
      Code.unit().record(
          AddressRepair{Fault.At, Fault.Kind, repair(Fault, Code)});
}

const Check checks::PackedEscape{
    "attr-packed-escape",
    "a packed member held by a pointer or reference that needs more alignment",
    [](Inspection &I) {
      I.lookAround(memberExpr(namesPackedMember()), mayLetMemberEscape);
      I.onBody(offerRepairs);
    },
    [](Program &Linked) {
      Linked.get<Misalignments>().report(/*OfStorage=*/false, PackedEscape.Name,
                                         Linked);
    }};

} // namespace attrlint

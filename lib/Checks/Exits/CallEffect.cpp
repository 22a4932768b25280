//===- CallEffect.cpp - Whether one call comes back -----------------------===//

#include "CallEffect.h"
#include "attrlint/Analysis/Constants.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Syntax.h"
#include "attrlint/Core/Text.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace attrlint {

static bool isCallback(const Expr *Operand) {
  // Manipulators such as std::endl.
  const auto *Named = asName<FunctionDecl>(Operand->IgnoreParenImpCasts());
  if (Named && Named->isInStdNamespace() && !Named->isNoReturn())
    return false;
  QualType Type = Operand->getType();
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return Type->isFunctionPointerType() || Type->isFunctionType() ||
         (Class && Class->isLambda());
}

/// Whether a call of a library function that is not noreturn surely comes back.
static bool libraryCallReturns(const Call &Called) {
  const FunctionDecl &Callee = *Called.Callee;
  StringRef Name = libraryName(Callee);
  if (Name.starts_with("exec") ||
      isOneOf(Name, {"raise", "kill", "pthread_kill", "pause", "reboot",
                     "syscall", "setcontext", "swapcontext", "debugtrap",
                     "eh_return", "fexecve", "assume"}))
    return false;
  if (Callee.getOverloadedOperator() == OO_Call ||
      llvm::any_of(Called.Arguments, isCallback))
    return false;
  // A vendor's `void reset(void)` is as unknown as the user's.
  return !Callee.getReturnType()->isVoidType() || Callee.getBuiltinID() != 0 ||
         Callee.hasAttr<NoThrowAttr>() || !Callee.isExternC();
}

/// glibc's error(), which exits if its first argument is not zero.
static bool isGnuError(const Call &Called) {
  return (Called.name() == "error" || Called.name() == "error_at_line") &&
         Called.Callee->isExternC() && Called.Callee->isVariadic() &&
         Called.Callee->getNumParams() >= 3 &&
         Called.parameterType(0)->isIntegerType();
}

/// Small C libraries declare these without the attribute.
static bool isLongJump(const FunctionDecl &Callee) {
  return isOneOf(libraryName(Callee), {"longjmp", "_longjmp", "siglongjmp"}) &&
         Callee.isExternC() && !Callee.hasBody();
}

static bool callsNoreturnPointer(const Call &Called) {
  QualType Target =
      cast<CallExpr>(Called.Node)->getCallee()->getType()->getPointeeType();
  const auto *Type = Target.isNull() ? nullptr : Target->getAs<FunctionType>();
  return Type && Type->getNoReturnAttr();
}

CallEffect effectOf(const Call &Called, Unit &U) {
  const FunctionDecl *Callee = Called.Callee;
  if (!Callee)
    return callsNoreturnPointer(Called) ? CallEffect::Stops
                                        : CallEffect::Unknown;
  if (Callee->isTrivial())
    return CallEffect::Returns;
  // The type of an object that leaves its scope is exact.
  if (isVirtual(*Callee) && Called.Node)
    return CallEffect::Unknown;
  if (Callee->isNoReturn())
    return CallEffect::Stops;
  if (isLongJump(*Callee))
    return CallEffect::StopsUndeclared;
  if (!U.get<Functions>().isLibrary(*Callee))
    return CallEffect::AsDefined;
  if (!isGnuError(Called))
    return libraryCallReturns(Called) ? CallEffect::Returns
                                      : CallEffect::Unknown;
  std::optional<int64_t> Status = constantOf(*Called.Arguments[0], U.context());
  if (!Status)
    return CallEffect::Unknown;
  return *Status == 0 ? CallEffect::Returns : CallEffect::StopsUndeclared;
}

bool mayThrow(const Call &Called) {
  if (!Called.Callee)
    return true;
  const auto *Prototype = Called.Callee->getType()->getAs<FunctionProtoType>();
  return !Called.Callee->hasAttr<NoThrowAttr>() &&
         (!Prototype ||
          isUnresolvedExceptionSpec(Prototype->getExceptionSpecType()) ||
          !Prototype->isNothrow());
}

} // namespace attrlint

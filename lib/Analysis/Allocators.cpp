//===- Allocators.cpp - Functions that take or give an alignment ----------===//

#include "attrlint/Analysis/Allocators.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Analysis/Constants.h"
#include "attrlint/Analysis/Functions.h"
#include "attrlint/Analysis/Locals.h"
#include "attrlint/Core/Text.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;

namespace attrlint {

static const AlignedAllocator *findInSettings(const Call &Called,
                                              const Unit &U) {
  for (const AlignedAllocator &Each : U.settings().AlignedAllocators)
    if (isNamed(Called, Each.Name))
      return &Each;
  return nullptr;
}

static std::optional<AlignmentArgument> findArgument(const Call &Called,
                                                     const Unit &U) {
  const FunctionDecl &Callee = *Called.Callee;
  if (const AlignedAllocator *Own = findInSettings(Called, U);
      Own && Own->AlignmentArgument != 0)
    return AlignmentArgument{Own->AlignmentArgument - 1, 0};

  StringRef Name = libraryName(Callee);
  if (Name == "posix_memalign")
    return AlignmentArgument{1, sizeOf(U.context().VoidPtrTy, U.context()), 2};
  if (Name == "aligned_alloc" || Name == "memalign" ||
      (Name == "align" && Callee.isInStdNamespace()))
    return AlignmentArgument{0, 1, 1};
  if (Name == "_mm_malloc" || Name == "_aligned_malloc")
    return AlignmentArgument{1, 1, 0};
  if (const auto *Attribute = Callee.getAttr<AllocAlignAttr>())
    return AlignmentArgument{Attribute->getParamIndex().getASTIndex(), 0};
  return std::nullopt;
}

std::optional<AlignmentArgument> alignmentArgumentOf(const Call &Called,
                                                     const Unit &U) {
  auto Found = Called.Callee ? findArgument(Called, U) : std::nullopt;
  if (!Found || std::max(Found->Index, Found->SizeIndex.value_or(0)) >=
                    Called.Arguments.size())
    return std::nullopt;
  return Found;
}

uint64_t mallocAlignment(const ASTContext &Context) {
  const TargetInfo &Target = Context.getTargetInfo();
  return std::max(Target.getNewAlign(), Target.getSuitableAlign()) /
         Target.getCharWidth();
}

bool isPlainNew(const FunctionDecl *Function) {
  UnsignedOrNone AlignmentParameter = std::nullopt;
  return Function && !Function->hasBody() &&
         llvm::is_contained({OO_New, OO_Array_New},
                            Function->getOverloadedOperator()) &&
         Function->isReplaceableGlobalAllocationFunction(&AlignmentParameter) &&
         !AlignmentParameter;
}

std::optional<Allocation> allocationOf(const Call &Called, const Body &Code) {
  if (!Called.Callee)
    return std::nullopt;
  const Unit &U = Code.unit();
  auto ValueOf = [&](const Expr &E) -> uint64_t {
    int64_t Value =
        constantOf(Code.get<Locals>().resolve(E), U.context()).value_or(0);
    return llvm::isPowerOf2_64(Value) ? Value : 0;
  };
  const AlignedAllocator *Own = findInSettings(Called, U);
  if (Own && Own->Alignment != 0)
    return Allocation{Own->Alignment};
  if (const auto *Promise = Called.Callee->getAttr<AssumeAlignedAttr>())
    return Allocation{Promise->getOffset() ? 0
                                           : ValueOf(*Promise->getAlignment())};

  StringRef Name = libraryName(*Called.Callee);
  uint64_t Ordinary = mallocAlignment(U.context());
  if (std::optional<AlignmentArgument> Given = alignmentArgumentOf(Called, U)) {
    uint64_t Alignment = ValueOf(*Called.Arguments[Given->Index]);
    // The C library's functions hand out no less than malloc does.
    if (Alignment != 0 && Given->SizeIndex && Name != "align")
      Alignment = std::max(Alignment, Ordinary);
    return Allocation{Alignment, Name == "posix_memalign"};
  }
  if (isPlainNew(Called.Callee) ||
      (Called.Callee->isExternC() &&
       isOneOf(Name, {"malloc", "calloc", "realloc", "reallocarray"})))
    return Allocation{Ordinary};
  return std::nullopt;
}

} // namespace attrlint

//===- Allocators.h - Functions that take or give an alignment ------------===//

#ifndef ATTRLINT_ANALYSIS_ALLOCATORS_H
#define ATTRLINT_ANALYSIS_ALLOCATORS_H

#include "attrlint/Analysis/Body.h"

namespace attrlint {

struct AlignmentArgument {
  unsigned Index = 0;
  /// Smaller powers of two fail too. If it is 0, that may mean "the default".
  uint64_t Least = 1;
  /// The argument that gives the size, if there is one.
  std::optional<unsigned> SizeIndex;
};

/// The argument that must be a valid alignment, if the callee is known to have
/// one: by its name, by `alloc_align`, or from the settings.
std::optional<AlignmentArgument> alignmentArgumentOf(const Call &Called,
                                                     const Unit &U);

struct Allocation {
  /// What the block is known to be aligned to. 0 if that is not a constant.
  uint64_t Alignment = 0;
  /// The block is stored through the first argument, and is not the result.
  bool IsStored = false;
};

/// What `malloc` and a plain `operator new` align their blocks to.
uint64_t mallocAlignment(const clang::ASTContext &Context);

/// Whether Function is the library's global `operator new`, with no alignment.
bool isPlainNew(const clang::FunctionDecl *Function);

/// What Called allocates, if the callee is a known allocator.
std::optional<Allocation> allocationOf(const Call &Called, const Body &Code);

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_ALLOCATORS_H

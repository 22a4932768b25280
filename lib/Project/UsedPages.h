//===- UsedPages.h - Taking page faults while there is time ---------------===//
//
// A forked process faults on each page that it writes to, and on its code. In
// an editor that is a fifth of the wait. But each copy uses nearly the pages
// that the one before used, and is idle until the next edit comes.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_PROJECT_USEDPAGES_H
#define ATTRLINT_LIB_PROJECT_USEDPAGES_H

#include "attrlint/Core/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include <array>

namespace attrlint {

/// Copies of the process share it.
class UsedPages {
public:
  UsedPages();

  /// In a copy that has done its work.
  void note();
  /// In a copy that has yet to.
  void touch() const;

private:
  enum class Use : uint8_t { None, Read, Written };
  struct Region {
    char *Begin = nullptr;
    llvm::MutableArrayRef<Use> Pages;
  };

  Region watch(char *Begin, const char *End) const;

  size_t PageSize;
  /// The program, and the heap.
  std::array<Region, 2> Regions;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_USEDPAGES_H

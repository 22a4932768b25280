//===- UsedPages.cpp - Taking page faults while there is time -------------===//

#include "UsedPages.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Process.h"
#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

// The linker defines these.
extern char ProgramBegin asm("__executable_start"), ProgramEnd asm("_end");

namespace attrlint {

UsedPages::UsedPages() : PageSize(llvm::sys::Process::getPageSizeEstimate()) {
  auto *HeapEnd = static_cast<char *>(::sbrk(0));
  Regions = {watch(&ProgramBegin, &ProgramEnd),
             watch(HeapEnd - ::mallinfo2().arena, HeapEnd)};
}

UsedPages::Region UsedPages::watch(char *Begin, const char *End) const {
  Begin -= reinterpret_cast<uintptr_t>(Begin) % PageSize;
  size_t Count = (End - Begin) / PageSize;
  void *Shared = ::mmap(nullptr, Count, PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (Shared == MAP_FAILED)
    return {};
  return {Begin, {static_cast<Use *>(Shared), Count}};
}

void UsedPages::note() {
  constexpr uint64_t IsPresent = 1ULL << 63, IsOfFile = 1ULL << 61,
                     IsExclusive = 1ULL << 56;
  int Map = ::open("/proc/self/pagemap", O_RDONLY);
  for (const Region &Each : Regions) {
    std::vector<uint64_t> Entries(Each.Pages.size());
    size_t First = reinterpret_cast<uintptr_t>(Each.Begin) / PageSize;
    if (::pread(Map, Entries.data(), Entries.size() * sizeof(uint64_t),
                off_t(First * sizeof(uint64_t))) < 0)
      continue;
    for (auto [Page, Entry] : llvm::zip(Each.Pages, Entries))
      if ((Entry & IsPresent) != 0 && (Entry & (IsOfFile | IsExclusive)) != 0)
        Page = (Entry & IsOfFile) != 0 ? Use::Read : Use::Written;
  }
  ::close(Map);
}

void UsedPages::touch() const {
  for (const Region &Each : Regions) {
    char *Next = Each.Begin;
    for (ArrayRef<Use> Rest = Each.Pages; !Rest.empty();) {
      Use Kind = Rest.front();
      size_t Count =
          Rest.take_while([&](Use Page) { return Page == Kind; }).size();
      if (Kind != Use::None)
        ::madvise(Next, Count * PageSize,
                  Kind == Use::Read ? MADV_POPULATE_READ : MADV_POPULATE_WRITE);
      Next += Count * PageSize;
      Rest = Rest.drop_front(Count);
    }
  }
}

} // namespace attrlint

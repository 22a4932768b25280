// RUN: %check attr-aligned-argument
//--- .attrlint.yaml
aligned-allocators:
  - {name: dma_get, alignment-argument: 2}

//--- caller.c
#include <stddef.h>
void *outer(size_t, size_t), *raised(size_t, size_t), *tested(size_t, size_t), *optional(size_t, size_t, int),
    *unseen(size_t, size_t), *dma_get(size_t, size_t);

void calls(void) {
  outer(100, 24);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}24 for 'posix_memalign'
  // CHECK: note: 'outer' passes it to 'inner'
  // CHECK: note: 'inner' passes it to 'posix_memalign'
  outer(100, 4);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}is below sizeof(void *)
  dma_get(100, 24);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}24 for 'dma_get'
  outer(100, 64);
  raised(100, 4);
  tested(100, 0);
  optional(100, 0, 0);
  unseen(100, 24);
}

//--- wrappers.c
#include <stdlib.h>

static void *inner(size_t alignment, size_t size) {
  void *p;
  int status = posix_memalign(&p, alignment, size);
  return status ? NULL : p;
}
void *outer(size_t size, size_t alignment) { return inner(alignment, size); }
void *raised(size_t size, size_t alignment) { return inner(alignment * 2, size); }
void *tested(size_t size, size_t alignment) { return alignment > 16 ? inner(alignment, size) : malloc(size); }
void *optional(size_t size, size_t alignment, int aligned) { return aligned ? inner(alignment, size) : malloc(size); }

// RUN: %check attr-aligned-storage
//--- .attrlint.yaml
aligned-allocators:
  - {name: line_get, alignment: 64}
  - {name: word_get, alignment: 8}
  - {name: dma_get, alignment-argument: 2}

//--- caller.c
#include <stddef.h>
struct __attribute__((aligned(64))) line { int value; };
void *checked(size_t), *either(size_t), *unseen(size_t), *line_get(size_t), *word_get(size_t), *dma_get(size_t, size_t);
void keep(struct line *);

void calls(void) {
  keep(checked(64));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'malloc'
  // CHECK: note: 'checked' returns it
  keep(word_get(64));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'word_get' has alignment 8
  keep(dma_get(64, 32));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'dma_get' has alignment 32
  keep(dma_get(64, 64));
  keep(line_get(64));
  keep(either(64));
  keep(unseen(64));
}

//--- wrappers.c
#include <stdlib.h>

void *checked(size_t size) {
  void *p = malloc(size);
  if (!p)
    abort();
  return p;
}
void *either(size_t size) { return size < 64 ? malloc(size) : aligned_alloc(64, size); }
void *line_get(size_t size) { return malloc(size); }

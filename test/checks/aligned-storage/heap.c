// RUN: %check attr-aligned-storage
#include <stdint.h>
#include <stdlib.h>

struct __attribute__((aligned(64))) line { int value; };
struct holder { char tag; struct line inner; };
struct __attribute__((aligned(16))) modest { int value; };
typedef float vector __attribute__((vector_size(32), aligned(32)));
void keep(struct line *);

void faults(struct line *old, struct holder **holder, vector **lanes) {
  keep(malloc(64));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the block from 'malloc' has alignment 16, but is passed to 'keep' as 'struct line *', which needs 64 [attr-aligned-storage]
  // CHECK: note: no fix: an allocator that takes an alignment
  keep(realloc(old, 128));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'realloc'
  keep(aligned_alloc(32, 64));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'aligned_alloc' has alignment 32
  *holder = calloc(1, sizeof **holder);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'calloc'
  *lanes = malloc(sizeof **lanes);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}which needs 32
  struct line *typed;
  if (posix_memalign((void **)&typed, 32, 64) == 0) {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'posix_memalign' has alignment 32
    typed->value = 1;
    keep(typed);
  }
  void *raw;
  if (posix_memalign(&raw, 16, 64) == 0)
    keep(raw);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'posix_memalign' has alignment 16
}

void silent(struct line ***table, struct modest **modest, size_t alignment) {
  *table = malloc(8 * sizeof **table);
  *modest = malloc(sizeof **modest);
  keep(aligned_alloc(_Alignof(struct line), 64));
  keep(aligned_alloc(alignment, 64));
  char *masked = malloc(128), *stepped = malloc(128);
  keep((struct line *)(((uintptr_t)masked + 63) & ~(uintptr_t)63));
  keep((struct line *)(stepped + (64 - (uintptr_t)stepped % 64)));
}

// RUN: %check attr-aligned-argument
#include <malloc.h>
#include <mm_malloc.h>
#include <stdlib.h>

struct triple { int a, b, c; };
void *pool_get(size_t size, size_t alignment) __attribute__((alloc_align(2)));
void keep(void *);

void faults(void **p, size_t n, int wide) {
  keep(aligned_alloc(24, n));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: alignment 24 for 'aligned_alloc' is not a power of two
  // CHECK: note: no fix: the alignment that was meant is not known
  keep(memalign(100, n));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}100 for 'memalign'
  keep(_mm_malloc(n, 48));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}48 for '_mm_malloc'
  keep(pool_get(n, 3));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}3 for 'pool_get'
  keep(aligned_alloc(n * sizeof(struct triple), n));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}is a multiple of 12
  keep(aligned_alloc(wide ? 96 : 32, n));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}96
  size_t line = 40;
  if (posix_memalign(p, line, n))
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}40 for 'posix_memalign'
  // CHECK: note: the value comes from here
    return;
  size_t chosen = 16;
  if (wide)
    chosen = 20;
  keep(aligned_alloc(chosen, n));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}20
}

void silent(size_t n) {
  keep(aligned_alloc(4, 100));
  keep(_mm_malloc(100, 16));
  keep(aligned_alloc(n * 8, n));
  keep(aligned_alloc(1 << 5, n));
  keep(pool_get(n, 0));
  size_t replaced = 24;
  replaced = 32;
  keep(aligned_alloc(replaced, n));
  size_t rounded = 24;
  while (rounded & (rounded - 1))
    rounded++;
  keep(aligned_alloc(rounded, n));
  if (sizeof(struct triple) == 16)
    keep(aligned_alloc(sizeof(struct triple), n));
}

// RUN: %check attr-aligned-storage
#include <stdint.h>
#include <stdlib.h>
struct __attribute__((aligned(64))) line { int value; };
void keep(struct line *);

static void *by_mask(void *p, uintptr_t n) { return (void *)(((uintptr_t)p + n - 1) & ~(n - 1)); }
static void *by_division(void *p) { return (void *)(((uintptr_t)p + 63) / 64 * 64); }
static void *to_line(void *p) { return by_mask(p, 64); }
static void *checked(void *p) { if (!p) abort(); return p; }
size_t round_up(size_t, size_t);

void rounded(void) {
  struct line *a = malloc(127), *b = malloc(127), *c = malloc(127), *d = malloc(127);
  a = by_mask(a, 64);
  b = by_division(b);
  c = to_line(c);
  d = (struct line *)round_up((size_t)d, 64);
  keep(a), keep(b), keep(c), keep(d);
}

void unrounded(void) {
  struct line *a = malloc(127);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'malloc'
  a = checked(a);
  keep(a);
}

// RUN: %check attr-aligned-argument
#include <stddef.h>

#define ROUND_UP(x, n) (((x) + (n) - 1) & ~((n) - 1))
#define ROUND_DOWN(x, n) ((x) & ~((n) - 1))
#define ROUND_ANY(x, n) (((n) & ((n) - 1)) == 0 ? ROUND_UP(x, n) : ((x) + (n) - 1) / (n) * (n))

enum { STRIDE = ROUND_UP(100, 12) };
// CHECK: :[[@LINE-1]]:{{.*}} warning: alignment 12 for rounding with a mask is not a power of two

static size_t round_up(size_t x, size_t n) {
  size_t mask = n - 1;
  return (x + mask) & ~mask;
}
static int fits(size_t x, size_t n) {
  if (((x + n - 1) & ~(n - 1)) > 4096)
    return 0;
  return 1;
}
static size_t by_exponent(size_t x, size_t log) { return ROUND_UP(x, (size_t)1 << log); }
static size_t by_division(size_t x, size_t n) { return (x + n - 1) / n * n; }
static size_t either(size_t x, size_t n) {
  int is_power = (n & (n - 1)) == 0;
  return is_power ? round_up(x, n) : by_division(x, n);
}

size_t faults(size_t x) {
  x = ROUND_UP(x, 24);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}24
  // CHECK: note: no fix: round by division
  x = ROUND_DOWN(x, 10);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}10
  x = (x + 6 - 1) & -6;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}6
  x = round_up(x, 48);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}48
  // CHECK: note: 'round_up' passes it to rounding with a mask
  return fits(x, 20);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}20
}

size_t silent(size_t x, unsigned flags) {
  flags &= ~(7 - 1);
  return ROUND_UP(x, 16) + ROUND_ANY(x, 24) + by_exponent(x, 3) + by_division(x, 24) + either(x, 24) +
         (flags & ~0x14) + (x & ~(x - 1));
}

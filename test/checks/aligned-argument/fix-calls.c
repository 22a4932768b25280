// RUN: %check attr-aligned-argument
#include <stdlib.h>

struct triple { int a, b, c; };
struct pair { long a, b; };

void *swapped(void) {
  return aligned_alloc(sizeof(struct triple), _Alignof(struct triple));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}12
  // CHECK-FIXES: aligned_alloc(_Alignof(struct triple), sizeof(struct triple));
}

void *swapped_unnoticed(size_t n) {
  return aligned_alloc(n * sizeof(struct pair), _Alignof(struct pair));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}are swapped
  // CHECK-FIXES: aligned_alloc(_Alignof(struct pair), n * sizeof(struct pair));
}

void *only_suggested(void) {
  return aligned_alloc(1000, 8);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}1000
  // CHECK-FIXES: aligned_alloc(1000, 8);
}

int small(void **p) {
  size_t alignment = 2;
  // CHECK-FIXES: size_t alignment = sizeof(void *);
  return posix_memalign(p, 4, 64) +
  // CHECK: :[[@LINE-1]]:{{.*}} warning: alignment 4 for 'posix_memalign' is below sizeof(void *), which is 8
  // CHECK-FIXES: posix_memalign(p, sizeof(void *), 64)
         posix_memalign(p, 0, 32) +
         // CHECK: :[[@LINE-1]]:{{.*}} warning: alignment 0
         // CHECK-FIXES: posix_memalign(p, sizeof(void *), 32)
         posix_memalign(p, alignment, 64) +
         // CHECK: :[[@LINE-1]]:{{.*}} warning: alignment 2
         posix_memalign(p, _Alignof(int), 64);
         // CHECK: :[[@LINE-1]]:{{.*}} warning: alignment 4
         // CHECK-FIXES: posix_memalign(p, _Alignof(int), 64);
}

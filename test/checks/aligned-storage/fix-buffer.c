// RUN: %check attr-aligned-storage
#include <stdio.h>

static char early[64];
// CHECK-FIXES: _Alignas(64) static char early[64];
struct __attribute__((aligned(64))) line { int value; };

int main(void) {
  unsigned char local[64] = {0};
  // CHECK-FIXES: _Alignas(struct line) unsigned char local[64]
  struct line *a = (struct line *)local;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'local'
  struct line *b = (struct line *)early;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'early'
  printf("%d\n", a->value + b->value);
}

// RUN: %check attr-aligned-argument --errors --unsafe
#define ALIGNED(n) __attribute__((aligned(n)))

int literal __attribute__((aligned(24)));
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}24
// CHECK-FIXES: int literal __attribute__((aligned(32)));
int argument ALIGNED(3 * 16);
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}48
// CHECK-FIXES: int argument ALIGNED(64);
void *get(void) __attribute__((assume_aligned(24)));
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}24
// CHECK-FIXES: assume_aligned(8)

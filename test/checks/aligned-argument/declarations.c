// RUN: %check attr-aligned-argument --errors
#define LINE 48
#define ALIGNED(n) __attribute__((aligned(n)))
struct triple { int a, b, c; };

int literal __attribute__((aligned(24)));
// CHECK: :[[@LINE-1]]:{{.*}} warning: alignment 24 is not a power of two [attr-aligned-argument]
int through_macros ALIGNED(LINE);
// CHECK: :[[@LINE-1]]:{{.*}} warning: alignment 48 is not
// CHECK: note: the value comes from the macro 'LINE'
_Alignas(sizeof(struct triple)) char sized[12];
// CHECK: :[[@LINE-1]]:{{.*}} warning: alignment 12 is not
_Alignas(2) int weaker;
// CHECK: :[[@LINE-1]]:{{.*}} warning: alignment 2 is invalid
int zero __attribute__((aligned(0)));
// CHECK: :[[@LINE-1]]:{{.*}} warning: alignment 0 is not
void *get(void) __attribute__((assume_aligned(12)));
// CHECK: :[[@LINE-1]]:{{.*}} warning: alignment 12 is not

void *promise(void *p) { return __builtin_assume_aligned(p, 6); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: alignment 6 is not

_Alignas(0) int ignored;
int fine ALIGNED(2 * sizeof(long));

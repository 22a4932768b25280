// RUN: %check attr-no-effect --unsafe -- -w
#define PACKED __attribute__((packed))

int load(void *p) { return *(PACKED int *)p; }
// CHECK: :[[@LINE-1]]:30: warning: 'packed' has no effect in a cast: 'int' keeps alignment 4
int load_after(void *p) { return *(int PACKED *)p; }
// CHECK: :[[@LINE-1]]:40: warning: 'packed' has no effect in a cast
int load_last(void *p) { return *(int *PACKED)p; }
// CHECK: :[[@LINE-1]]:40: warning: 'packed' has no effect in a cast
int parameter(PACKED long *p) { return *p; }
// CHECK: :[[@LINE-1]]:15: warning: 'packed' has no effect on a pointer
typedef int PACKED loose;
// CHECK: :[[@LINE-1]]:13: warning: 'packed' has no effect on this type

typedef struct { char c; int i; } asserted PACKED;
// CHECK: :[[@LINE-1]]:44: warning: 'packed' has no effect
_Static_assert(sizeof(asserted) == 8, "");
// CHECK-NEXT: :[[@LINE-1]]:1: note: no fix: this assertion holds for the present layout

#define RECORD(name) typedef struct { char c; int i; } name PACKED
RECORD(made);
// CHECK: :[[@LINE-1]]:1: warning: 'packed' has no effect
// CHECK-NEXT: note: no fix: the text to change comes from a macro

int id __attribute__((at(0x1000)));
// CHECK: :[[@LINE-1]]:23: warning: 'at' is an attribute of armcc

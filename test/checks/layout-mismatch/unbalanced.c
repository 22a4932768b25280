// RUN: %check attr-layout-mismatch
//--- a.c
#pragma pack(2)
struct a { char c; int i; };
#pragma pack(pop)
// CHECK: :[[@LINE-1]]:9: warning: #pragma pack(pop) has no matching push in this file
// CHECK-NEXT: :[[@LINE-4]]:9: note: packing 2 stays in force
//--- b.c
#pragma pack(push, 1)
// CHECK: :[[@LINE-1]]:9: warning: #pragma pack(push) is never popped [
struct b { char c; int i; };
#pragma pack()
// CHECK-NEXT: :[[@LINE-1]]:9: note: this sets the default packing, but does not pop
//--- c.c
#ifdef OTHER_COMPILER
#pragma pack(push, 1)
#endif
struct c { char c; int i; };
#pragma pack(pop)
// CHECK: :[[@LINE-1]]:9: warning: #pragma pack(pop) has no matching push
// CHECK-NEXT: :[[@LINE-5]]:1: note: this push is in a branch that is not compiled
//--- d.c
#pragma pack(push, one, 1)
struct d { char c; int i; };
#pragma pack(pop, two)
// CHECK: :[[@LINE-1]]:9: warning: #pragma pack(pop, two) has no matching push

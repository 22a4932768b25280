// RUN: %check attr-layout-mismatch
//--- a_open.h
#pragma pack(push, 2)
// CHECK: a_open.h:[[@LINE-1]]:9: warning: #pragma pack(push) is never popped, so packing 2 leaks out of 'a_open.h'
// CHECK-NEXT: a_outer.h:{{.*}} note: 'struct victim' gets packing 2 from it
struct open { char c; int i; };
//--- a_outer.h
#include "a_open.h"
struct victim { char c; int i; };
//--- a.c
#include "a_outer.h"

//--- b_set.h
#pragma pack(1)
struct set { char c; int i; };
#pragma pack(2)
// CHECK: b_set.h:[[@LINE-1]]:9: warning: packing 2 leaks out of 'b_set.h', in place of the default packing
//--- b_innocent.h
#pragma pack(1)
struct innocent { char c; int i; };
#pragma pack()
//--- b.c
#include "b_set.h"
#include "b_innocent.h"

//--- c_branch.h
#pragma pack(push, 1)
// CHECK: c_branch.h:[[@LINE-1]]:9: warning: #pragma pack(push) is never popped
struct branch { char c; int i; };
#ifdef OTHER_COMPILER
#pragma pack(pop)
// CHECK-NEXT: :[[@LINE-1]]:1: note: this pop is in a branch that is not compiled
#endif
//--- c.c
#include "c_branch.h"

//--- d_begin.h
#pragma pack(push, 1)
//--- d.c
#include "d_begin.h"
// CHECK: d.c:[[@LINE-1]]:10: warning: #pragma pack(push) is never popped, so packing 1 leaks out of 'd_begin.h'
// CHECK-NEXT: d_begin.h:{{.*}} note: the pragma is here
struct unended { char c; int i; };

//--- e_reset.h
#pragma pack(2)
struct reset { char c; int i; };
#pragma pack()
// CHECK: e_reset.h:[[@LINE-1]]:9: warning: the default packing leaks out of 'e_reset.h', in place of packing 1
//--- e.c
#pragma pack(push, 1)
#include "e_reset.h"
struct meant_packed { char c; int i; };
#pragma pack(pop)

// RUN: %check attr-layout-mismatch
//--- entry.h
struct entry { char c; int i; };
// CHECK: :[[@LINE-1]]:8: warning: 'struct entry' has one layout in a.c, and another in b.c
// CHECK: note: i | 4 bytes at 1 | 4 bytes at 4
// CHECK: leaky.h:[[@LINE+2]]:9: note: only one of the two layouts has this packing
//--- leaky.h
#pragma pack(1)
// CHECK: :[[@LINE-1]]:9: warning: packing 1 leaks out of 'leaky.h'
struct wire { char c; int i; };
//--- a.c
#include "leaky.h"
#include "entry.h"
struct entry shared;
//--- b.c
#include "entry.h"
extern struct entry shared;
int b(void) { return shared.i; }

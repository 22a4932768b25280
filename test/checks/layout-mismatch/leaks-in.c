// RUN: %check attr-layout-mismatch
//--- plain.h
struct plain { char c; long l; };
//--- bytes.h
#define COUNT 4
struct bytes { char c[COUNT]; };
//--- main.c
#pragma pack(push, 1)
#include "bytes.h"
#include <stdint.h>
#include "plain.h"
// CHECK: :[[@LINE-1]]:10: warning: packing 1 leaks into this #include, and changes the layout of 'struct plain'
// CHECK-NEXT: :[[@LINE-5]]:9: note: the packing is set here
// CHECK-NEXT: plain.h:{{.*}} note: 'struct plain' is defined here
#pragma pack(pop)

#pragma pack(2)
#include <time.h>
// CHECK: :[[@LINE-1]]:10: warning: packing 2 leaks into this #include, and changes the layout of 'struct tm'
#pragma pack()

// RUN: %check attr-aligned-argument --unsafe
#pragma pack(push, 3)
// CHECK: :[[@LINE-1]]:{{.*}} warning: #pragma pack(3) is ignored
struct a { char c; int i; };
#pragma pack(32)
// CHECK: :[[@LINE-1]]:{{.*}} warning: #pragma pack(32) is ignored
#pragma pack(2)
#pragma pack(0)
#pragma pack()

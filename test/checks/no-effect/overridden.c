// RUN: %check attr-no-effect --unsafe
#include <stdint.h>

struct member { uint32_t a; uint64_t b __attribute__((aligned(4))); };
// CHECK: :[[@LINE-1]]:55: warning: 'aligned(4)' has no effect: alone it only raises alignment, and 'b' keeps 8
struct whole { char c; int i; } __attribute__((aligned(2)));
// CHECK: :[[@LINE-1]]:48: warning: 'aligned(2)' has no effect: alone it only raises alignment, and 'struct whole' keeps 4

#pragma pack(push, 2)
struct capped { char c; int i __attribute__((aligned(8))); };
// CHECK: :[[@LINE-1]]:46: warning: #pragma pack overrides 'aligned(8)': 'i' lies at offset 2, with alignment 2
// CHECK-NEXT: :[[@LINE-3]]:9: note: the packing is set here
#pragma pack(pop)

struct apart { char c; int i; };
struct __attribute__((packed)) outer {
  char tag;
  struct { char c; int i; } inner;
  // CHECK: :[[@LINE-1]]:29: warning: 'packed' does not reach into 'inner', which keeps 3 bytes of padding
  // CHECK-FIXES: struct { char c; int i; } __attribute__((packed)) inner;
  struct apart list[2];
  // CHECK: :[[@LINE-1]]:16: warning: 'packed' does not reach into 'list'
  // CHECK-NEXT: note: 'struct apart' is not packed
  // CHECK-NEXT: note: no fix: other code may rely on that type's layout
};

// RUN: %check attr-field-order
#include <stdint.h>
#include <stdio.h>

// CHECK: :[[@LINE+4]]:8: warning: 'struct plain' takes 12 bytes, and would take 8 in another field order [attr-field-order]
// CHECK-NEXT: note: the order is: a, c, b
// CHECK-NEXT: note: safe fix: reorder the fields
// CHECK-FIXES: struct plain { char a; short c; int b; };
struct plain { char a; int b; short c; };

// One move is enough, and the ends stay.
// CHECK: warning: 'struct ends' takes 40 bytes, and would take 32
// CHECK-NEXT: note: the order is: first, b, a, c, last
struct ends { long first; int a; long b; int c; long last; };

// CHECK: warning: 'struct bits' takes 24 bytes, and would take 16
// CHECK-FIXES: struct bits { unsigned up : 1; unsigned down : 3; long count; };
struct bits { unsigned up : 1; long count; unsigned down : 3; };

// Sorting by alignment would leave the hole behind the key.
// CHECK: warning: 'struct keyed' takes 48 bytes, and would take 32
struct keyed { char round; _Alignas(16) char key[10]; long blocks; int size; };

// CHECK: warning: 'struct flexible' takes 24 bytes, and would take 16
// CHECK-NEXT: note: the order is: a, c, b, rest
struct flexible { char a; long b; char c; long rest[]; };

// CHECK: warning: 'tagged' takes 24 bytes, and would take 16
// CHECK-NEXT: note: the order is: kind, id, (unnamed union)
// CHECK-FIXES: { char kind; short id; union { long n; char *s; }; } tagged;
typedef struct { char kind; union { long n; char *s; }; short id; } tagged;

struct hole_moves_to_tail { char a; int b; long c; };
struct __attribute__((packed)) wire { char a; int b; char c; };
#pragma pack(push, 2)
struct capped { char a; int b; char c; };
#pragma pack(pop)
union overlaid { char a; long b; char c[9]; };
struct registers { volatile uint8_t control; volatile uint32_t data; volatile uint8_t status; };
struct spelled_out { char a; int b; char __reserved1; };
struct unnamed_bits { char a; int b; int : 4; };
struct per_core { char a; long hot __attribute__((aligned(64))); char b; };

int main(void) {
  struct bits b = {1, 2, 3};
  struct keyed k = {1, "key", 3, 4};
  tagged t = {'n', {7}, 8};
  printf("%d %ld %d %d %s %ld %d %ld %d\n", b.up, b.count, b.down, k.round, k.key,
         k.blocks, k.size, t.n, t.id);
}

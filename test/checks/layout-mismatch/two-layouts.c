// RUN: %check attr-layout-mismatch
//--- types.h
struct options {
  // CHECK: :[[@LINE-1]]:8: warning: 'struct options' has one layout in a.c, and another in b.c [attr-layout-mismatch]
  // CHECK-NEXT: note: member | a.c | b.c
  // CHECK-NEXT: note: trace | 4 bytes at 0 | absent
  // CHECK-NEXT: note: level | 4 bytes at 4 | 4 bytes at 0
  // CHECK-NEXT: note: (size) | 8 bytes | 4 bytes
#ifdef TRACE
  int trace;
#endif
  int level;
};
struct holder { struct options options; };
// CHECK-NEXT: :[[@LINE-1]]:8: note: 'struct holder' holds it, and differs too

typedef struct PACKED { char c; int i; } message;
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'message' has one layout in a.c, and another in b.c

enum colour { RED, GREEN };
struct pixel { enum colour colour; long value; };
// CHECK: :[[@LINE-1]]:8: warning: 'struct pixel' has one layout
// CHECK: note: colour | 1 byte at 0 | 4 bytes at 0
// CHECK-NEXT: note: (size) | 16 bytes | 16 bytes

struct flagged { char c; union { int i; } u; };
// CHECK: :[[@LINE-1]]:8: warning: 'struct flagged' has one layout in b.c, and another in c.c
// CHECK: note: u.i | 4 bytes at 4 | 4 bytes at 1
//--- a.c
// FLAGS: -fshort-enums
#define TRACE
#define PACKED __attribute__((packed))
#include "types.h"
struct holder shared;
int a(message *m, struct pixel *p) { return m->i + p->colour; }
//--- b.c
#include "types.h"
int b(struct holder *h, struct pixel *p) {
  return h->options.level + sizeof(message) + p->colour + sizeof(struct flagged);
}
//--- c.c
// FLAGS: -fpack-struct
#include "types.h"
int c(struct flagged *f) { return f->u.i; }

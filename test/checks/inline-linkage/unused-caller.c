// A function that is read for another check's sake is still not emitted, and needs nothing from the link.
// RUN: %check attr-inline-linkage,attr-packed-escape --whole
//--- main.c
#include "ring.h"
int main(void) { return 0; }
//--- ring.h
struct __attribute__((packed)) wire { char c; int n; };
inline int nowhere(void) { return 1; }
inline __attribute__((always_inline)) int bodiless(void);
static inline int *unused(struct wire *w) { return nowhere() + bodiless() ? &w->n : 0; }
// CHECK: [[@LINE-1]]:{{.*}} [attr-packed-escape]

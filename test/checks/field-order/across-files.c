// RUN: %check attr-field-order --unsafe
//--- route.h
// CHECK: route.h:[[@LINE+3]]:8: warning: 'struct route'
// CHECK: note: unsafe fix
// CHECK-FIXES: struct route { char metric; short port; long prefix; };
struct route { char metric; long prefix; short port; };
static inline struct route unused(void) { return (struct route){1, 2, 3}; }
// CHECK-FIXES: (struct route){1, 3, 2}
void show(struct route);

struct beacon { char version; int uptime; char load; };
void transmit(const void *data);

// CHECK: route.h:[[@LINE+2]]:8: warning: 'struct varies'
// CHECK: note: no fix: it has another layout in another file
struct varies { WORD a; long b; WORD c; };

// CHECK: warning: 'struct context'
// CHECK: note: no fix: 'connect_to' knows its layout, and no file of the project defines that
struct context { char a; long b; char c; };
struct context *connect_to(void);
static inline long first_use(void) { return connect_to()->b; }

// CHECK: warning: 'struct reply'
// CHECK: note: no fix: it arrives as a 'void *' from code that is not in sight
struct reply { char a; long b; char c; };
static inline long on_reply(void *reply) { return ((struct reply *)reply)->b; }

//--- main.c
// FLAGS: -DWORD=int
#include "route.h"
int main(void) {
  static struct beacon beacon = {1, 2, 3};
  show((struct route){4, 5, 6});
  // CHECK-FIXES: (struct route){4, 6, 5}
  transmit(&beacon);
}

//--- show.c
// FLAGS: -DWORD=long
#include "route.h"
#include <stdio.h>
void show(struct route r) { printf("%d %ld %d\n", r.metric, r.prefix, r.port); }
void transmit(const void *data) { fwrite(data, 12, 1, stdout); }

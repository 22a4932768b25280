// RUN: %check attr-packed-escape
//--- wire.h
struct __attribute__((packed)) wire { char c; int n; int row[2]; struct { int deep; } inner; };
struct __attribute__((packed)) loose { int value; };
void take(int *);

static inline int plain(struct wire *w) { w->n++; w->n = 1; return w->n; }
static inline int bytewise(struct wire *w) { return *(char *)&w->n + ((struct loose *)&w->n)->value; }

static inline int direct(struct wire *w) { return *(int *)(void *)&w->n; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: member 'n'
static inline int *through_view(struct wire *w) { return &((struct loose *)&w->c)->value; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: member 'value'
static inline int *through_byte(struct wire *w) { return (int *)&*(char *)&w->n; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: member 'n'
static inline int *decayed(struct wire *w) { return w->row; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: member 'row'
static inline int *nested(struct wire *w) { return &w->inner.deep; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: member 'deep'
//--- first.c
#include "wire.h"
//--- second.c
#include "wire.h"

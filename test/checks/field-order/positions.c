// RUN: %check attr-field-order
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// CHECK: warning: 'struct sized'
// CHECK: :[[@LINE+2]]:{{.*}} note: no fix: this asserts its size or an offset
struct sized { char a; int b; char c; };
_Static_assert(sizeof(struct sized) == 12, "");

// CHECK: warning: 'struct offset'
// CHECK: :[[@LINE+2]]:{{.*}} note: no fix: this asserts its size or an offset
struct offset { char a; int b; char c; };
typedef char old_style[offsetof(struct offset, b) == 4 ? 1 : -1];

// CHECK: warning: 'struct range'
// CHECK: :[[@LINE+2]]:{{.*}} note: no fix: this covers a range of its fields
struct range { char a; int b; char c; };
void clear(struct range *r) { memset(&r->b, 0, 5); }

// CHECK: warning: 'struct head'
// CHECK: :[[@LINE+2]]:{{.*}} note: no fix: its address is filled or copied in part
struct head { char a; int b; char c; };
void clear_head(struct head *h) { memset(h, 0, offsetof(struct head, c)); }

// CHECK: warning: 'struct wrapped'
// CHECK: :[[@LINE+3]]:{{.*}} note: no fix: its address is passed with the size of a part of it
struct wrapped { char a; int b; char c; };
static void zero(void *block, size_t size) { memset(block, 0, size); }
void clear_wrapped(struct wrapped *w) { zero(w, offsetof(struct wrapped, c)); }

// CHECK: warning: 'struct vector'
// CHECK: :[[@LINE+2]]:{{.*}} note: no fix: this steps from one field to the next
struct vector { char a; int x, y; char c; };
int axis(struct vector *v, int i) { return (&v->x)[i]; }

// Only moving the base would save anything.
struct base { int kind; };
struct stuck { struct base base; _Alignas(16) char data[12]; };
int downcast(struct base *b) { return ((struct stuck *)b)->data[0]; }

// CHECK: warning: 'struct derived'
// CHECK-FIXES: struct derived { struct base base; int c; long b; long rest[1]; };
struct derived { struct base base; long b; int c; long rest[1]; };
long upcast(struct base *b) { return ((struct derived *)b)->b; }

// None of these depends on the order.
// CHECK: warning: 'struct free'
// CHECK-FIXES: struct free { char a; char c; int b; };
struct free { char a; int b; char c; };
static void *grab(size_t size) { return malloc(size); }
static void release(void *block) { if (block) free(block); }
static int compare(const void *x, const void *y) {
  return ((const struct free *)x)->b - ((const struct free *)y)->b;
}

int main(void) {
  struct free zero = {0}, *all = grab(2 * sizeof *all);
  memset(all, 0, 2 * sizeof *all);
  memcpy(all, &zero, sizeof zero);
  memset(&all->b, 1, sizeof all->b);
  qsort(all, 2, sizeof *all, compare);
  int *member = &all[1].b;
  printf("%d %.0p\n", ((struct free *)((char *)member - offsetof(struct free, b)))->b, NULL);
  release(all);
}

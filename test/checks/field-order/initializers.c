// RUN: %check attr-field-order
#include <stdio.h>

// CHECK: warning: 'struct item'
struct item { char a; const struct item *b; short c; };
struct pair { struct item items[2]; long tail; };
// CHECK: warning: 'struct boxed'
struct boxed { char a; long b[2]; char c; };
// CHECK: warning: 'struct deep'
// CHECK-FIXES: deep = {1, {{[{][{]}}0}}, 2};
struct deep { char a; long b; struct { char text[2]; } c; };
struct deep *shallow(void) { static struct deep deep = {1, 2}; return &deep; }
#define SEVEN 7
#define SHOW(...) show(&(__VA_ARGS__))

static void show(const struct item *i) {
  printf("%d %d\n", i->a, i->c);
  if (i->b)
    show(i->b);
}

int main(void) {
  struct item all[] = {
      {1, NULL, SEVEN}, // A row.
      // CHECK-FIXES: {1, SEVEN, NULL}, // A row.
      {2, NULL},
      // CHECK-FIXES: {2, 0, NULL},
      {3},
      // CHECK-FIXES: {3},
      {0},
      // CHECK-FIXES: {0},
      {.c = 4, .a = 5},
      // CHECK-FIXES: {.c = 4, .a = 5},
      {6, .b = NULL, 7},
      // CHECK-FIXES: {.a = 6, .b = NULL, .c = 7},
      {/* a */ 8, /* b */ NULL, 9 /* c */},
      // CHECK-FIXES: {/* a */ 8, 9 /* c */, /* b */ NULL},
      {10, &(struct item){11, NULL, 12}, 13},
      // CHECK-FIXES: {10, 13, &(struct item){11, 12, NULL}},
      [8].c = 14,
  };
  struct item tall = {
      15,   // a
      NULL, // b
      16};  // c
  // CHECK-FIXES:      15, // a
  // CHECK-FIXES-NEXT: 16, // c
  // CHECK-FIXES-NEXT: NULL}; // b
  struct pair elided = {17, NULL, 18, 19, NULL, 20, 21};
  // CHECK-FIXES: elided = {17, 18, NULL, 19, 20, NULL, 21};
  struct boxed open = {22, 23};
  // CHECK-FIXES: open = {22, 0, {23}};
  for (unsigned i = 0; i < sizeof all / sizeof *all; ++i)
    show(&all[i]);
  show(&tall);
  show(&elided.items[0]);
  show(&elided.items[1]);
  SHOW((struct item){24, NULL, 25});
  // CHECK-FIXES: SHOW((struct item){24, 25, NULL});
  printf("%ld %d %ld %ld %d\n", elided.tail, open.a, open.b[0], open.b[1], open.c);
}

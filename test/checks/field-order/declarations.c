// RUN: %check attr-field-order
#define UNUSED __attribute__((unused))
#define NOTHING

// CHECK: warning: 'struct commented'
struct commented { /* About the struct. */
  char a; // About a.
  /* About b,
     at length. */
  long b UNUSED; /* After b. */

  /* A heading. */

  NOTHING short c; // About c,
                   // at length.
};
// CHECK-FIXES:      struct commented { /* About the struct. */
// CHECK-FIXES-NEXT:   char a; // About a.
// CHECK-FIXES-NEXT:   NOTHING short c; // About c,
// CHECK-FIXES-NEXT:                    // at length.
// CHECK-FIXES-EMPTY:
// CHECK-FIXES-NEXT:   /* A heading. */
// CHECK-FIXES-EMPTY:
// CHECK-FIXES-NEXT:   /* About b,
// CHECK-FIXES-NEXT:      at length. */
// CHECK-FIXES-NEXT:   long b UNUSED; /* After b. */
// CHECK-FIXES-NEXT: };

// CHECK: warning: 'struct shared_lines'
struct shared_lines {
  char a; long b; long c;
  char d; // About d.
};
// CHECK-FIXES:      char a; char d; // About d.
// CHECK-FIXES-NEXT: long b;
// CHECK-FIXES-NEXT: long c;

// CHECK: warning: 'struct split'
struct split {
  // About both.
  const char a, *const b, (*c)(int, int);
  int d, e, f;
};
// CHECK-FIXES:      struct split {
// CHECK-FIXES-NEXT:   // About both.
// CHECK-FIXES-NEXT:   const char a;
// CHECK-FIXES:        const char *const b, (*c)(int, int);

// CHECK: warning: 'struct paragraphs'
struct paragraphs {
  int first;
  long second;

  long third;
  long fourth;

  long fifth;
  int last;
};
// CHECK-FIXES:      struct paragraphs {
// CHECK-FIXES-NEXT:   int first;
// CHECK-FIXES-NEXT:   int last;
// CHECK-FIXES-NEXT:   long second;
// CHECK-FIXES-EMPTY:
// CHECK-FIXES-NEXT:   long third;
// CHECK-FIXES-NEXT:   long fourth;
// CHECK-FIXES-EMPTY:
// CHECK-FIXES-NEXT:   long fifth;

// CHECK: warning: 'struct whole'
struct whole {
  int a;
  long b;
  short c, d;
};
// CHECK-FIXES:      struct whole {
// CHECK-FIXES-NEXT:   int a;
// CHECK-FIXES-NEXT:   short c, d;
// CHECK-FIXES-NEXT:   long b;

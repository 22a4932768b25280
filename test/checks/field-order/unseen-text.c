// RUN: %check attr-field-order
// CHECK: warning: 'struct conditional'
// CHECK: note: no fix: there are directives among the fields
struct conditional {
  char a;
#ifdef DEBUG
  int line;
#endif
  int b;
  char c;
};

#define COMMON int b; char c;
// CHECK: warning: 'struct generated'
// CHECK: :[[@LINE+1]]:{{.*}} note: no fix: this field is made by a macro
struct generated { char a; COMMON };

#define TRACE_ONLY(field)
// CHECK: warning: 'struct traced'
// CHECK: :[[@LINE+1]]:{{.*}} note: no fix: this macro may make a field in another build
struct traced { char a; int b; TRACE_ONLY(int line); char c; };

#define DEFAULTS {1, 2, 3}
// CHECK: warning: 'struct defaulted'
// CHECK: :[[@LINE+2]]:{{.*}} note: no fix: this list comes from a macro
struct defaulted { char a; int b; char c; };
static struct defaulted defaults = DEFAULTS;

#define TWO 2, 3
// CHECK: warning: 'struct spliced'
// CHECK: :[[@LINE+2]]:{{.*}} note: no fix: this list comes from a macro
struct spliced { char a; int b; char c; };
static struct spliced spliced = {1, TWO};

// CHECK: warning: 'struct shared'
// CHECK: :[[@LINE+4]]:{{.*}} note: no fix: this list serves another type too
struct shared { char a; int b; char c; };
struct other { int a, b, c; };
#define TWICE(...) static struct shared one = __VA_ARGS__; static struct other two = __VA_ARGS__
TWICE({1, 2, 3});

// CHECK: warning: 'struct skipped'
// CHECK: :[[@LINE+4]]:{{.*}} note: no fix: code that this build skips names it
struct skipped { char a; int b; char c; };
typedef struct { struct skipped inner; } board;
#ifdef OTHER_BOARD
static board other_board = {{1, 2, 3}};
#endif

// CHECK: warning: 'struct dependent'
// CHECK: :[[@LINE+1]]:{{.*}} note: no fix: this uses an earlier declaration in the struct
struct dependent { char a; enum { ONE = 1 } b; char c[ONE]; };

// CHECK: warning: 'struct continued'
// CHECK: :[[@LINE+2]]:{{.*}} note: no fix: the values after this designator go by position
struct continued { char a; int b; char c; };
static struct continued table[2] = {[0].c = 1, 2};

int next(void);
// CHECK: warning: 'struct streamed'
// CHECK: :[[@LINE+2]]:{{.*}} note: no fix: this initialiser would run in another order
struct streamed { char a; int b; char c; };
int read_one(void) { return (struct streamed){.a = next(), .b = next(), .c = next()}.b; }

// CHECK: warning: 'struct row'
// CHECK: :[[@LINE+4]]:{{.*}} note: no fix: this build skips a part of this initialiser
struct row { char a; int b; char c; };
static struct row rows[] = {
    {1, 2, 3},
#ifdef EXTRA
    {4, 5, 6},
#endif
};

// CHECK: warning: 'struct overridden'
// CHECK: :[[@LINE+2]]:{{.*}} note: no fix: this list has values by position that no field keeps whole
struct overridden { char a; int b; char c; };
static struct overridden overridden = {1, 2, .b = 7};

// CHECK: warning: 'struct counted'
// CHECK: :[[@LINE+2]]:{{.*}} note: no fix: this list comes from a macro
struct counted { char a; int b; char c; };
static struct counted counted = {__COUNTER__, __COUNTER__, __COUNTER__};

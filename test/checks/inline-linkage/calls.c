// RUN: %check attr-inline-linkage
#define FORCED inline __attribute__((always_inline))

static FORCED int self(int x) { return x ? self(x - 1) + 1 : 0; }
// CHECK: [[@LINE-1]]:19: warning: 'self' is always_inline, but it is recursive
// CHECK-NEXT: note: it calls 'self' here
static FORCED int odd(int x);
static FORCED int even(int x) { return x ? odd(x - 1) : 1; }
// CHECK: [[@LINE-1]]:19: warning: 'even' is always_inline, but it is recursive
// CHECK: note: 'odd' is always_inline too
static FORCED int odd(int x) { return x ? even(x - 1) : 0; }
FORCED int elsewhere(int x);
// CHECK: [[@LINE-1]]:12: warning: 'elsewhere' is always_inline, but a file that calls it has no body for it
// CHECK-NEXT: note: this call cannot be inlined

static FORCED int dead(int x) { return sizeof(int) == 1 ? dead(x) : sizeof dead(x); }
FORCED int by_address(int x);
int (*pointer)(int) = by_address;

int use(int x) { return self(x) + even(x) + elsewhere(x) + dead(x); }

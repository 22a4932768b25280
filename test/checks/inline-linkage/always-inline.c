// RUN: %check attr-inline-linkage
#define ALWAYS __attribute__((always_inline))
#define FORCED static inline ALWAYS

static ALWAYS int plain(int x) { return x; }
// CHECK: [[@LINE-1]]:19: warning: 'plain' is always_inline but not inline
// CHECK-FIXES: {{^}}static inline ALWAYS int plain(int x)
ALWAYS static int leading(int x) { return x; }
// CHECK: [[@LINE-1]]:19: warning: 'leading' is always_inline but not inline
// CHECK-FIXES: {{^}}inline ALWAYS static int leading(int x)
ALWAYS int exported(int x) { return x; }
// CHECK: [[@LINE-1]]:12: warning: 'exported' is always_inline but not inline
// CHECK-NEXT: note: {{.*}}other files could no longer link to it
// CHECK-FIXES: {{^}}ALWAYS int exported(int x)

FORCED int both(int x);
__attribute__((noinline)) static int both(int x) { return x; }
// CHECK: [[@LINE-1]]:38: warning: 'both' is both always_inline and noinline

FORCED int declared_inline(int x);
static int declared_inline(int x) { return x; }
inline ALWAYS int never_called(int x);
FORCED int later(int x);
static int ordinary(int x);
FORCED int through_ordinary(int x) { return x ? ordinary(x - 1) : 0; }
static int ordinary(int x) { return through_ordinary(x); }

int use(int x) { return plain(x) + leading(x) + both(x) + declared_inline(x) + later(x) + ordinary(x); }
FORCED int later(int x) { return x; }

// RUN: %check attr-inline-linkage --whole
//--- a.c
#include "ring.h"
inline int in_source(void) { return 1; }
// CHECK: [[@LINE-1]]:12: warning: no file has an external definition of the inline function 'in_source'
extern inline int emitted(void);
extern inline int single(void) { return 1; }
int (*pointer)(void) = forced_by_address;
//--- main.c
#include "ring.h"
int in_source(void), single(void);
int main(void) {
  return nowhere() + twice() + prototyped() + emitted() + forced() + gnu() + abs(1) + own() + in_source() +
         single() + replaced();
}
//--- plain.c
int replaced(void) { return 1; }
//--- ring.h
inline int nowhere(void) { return 1; }
// CHECK: [[@LINE-1]]:12: warning: no file has an external definition of the inline function 'nowhere'
extern inline int twice(void) { return 1; }
// CHECK: [[@LINE-1]]:19: warning: both a.c and main.c emit the inline function 'twice', so they do not link
int prototyped(void);
inline int prototyped(void) { return 1; }
// CHECK: [[@LINE-1]]:12: warning: both a.c and main.c emit the inline function 'prototyped'
inline __attribute__((always_inline)) int forced_by_address(void) { return 1; }
// CHECK: [[@LINE-1]]:43: warning: no file has an external definition

inline int emitted(void) { return 1; }
inline int replaced(void) { return 1; }
inline int unused(void) { return nowhere(); }
inline __attribute__((always_inline)) int forced(void) { return 1; }
extern inline __attribute__((gnu_inline)) int gnu(void) { return 1; }
inline int abs(int x) { return x < 0 ? -x : x; }
static inline int own(void) { return 1; }

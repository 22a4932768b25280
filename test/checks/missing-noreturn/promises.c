// RUN: %check attr-missing-noreturn
//--- a.c
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
void report(void);
void exit_if(int);
void hang_if(int);
void in_assembly(void);

_Noreturn void falls_off(int n) {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'falls_off' is declared noreturn, but can return [attr-missing-noreturn]
  if (n)
    exit(n);
  puts("carrying on");
}
// CHECK: :[[@LINE-1]]:{{.*}} note: it returns here

_Noreturn void returns(int n) {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'returns' is declared noreturn, but can return
  if (n)
    return;
  // CHECK: :[[@LINE-1]]:{{.*}} note: it returns here
  abort();
}

_Noreturn void through_callee(void) { report(); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'through_callee' is declared noreturn, but can return

void promised_elsewhere(void) {}
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'promised_elsewhere' is declared noreturn, but can return
// CHECK-NEXT: b.c:{{.*}} note: it is declared noreturn here

_Noreturn void unknown_callee(void) { in_assembly(); }
_Noreturn void own_assembly(void) { __asm__("nop"); }
_Noreturn void by_argument(void) { exit_if(1); }
_Noreturn void hangs_by_argument(void) { hang_if(1); }
_Noreturn void by_assertion(void) { assert(0); }
_Noreturn void by_callback(void (*stop)(void)) { stop(); }
enum level { Low, High };
_Noreturn void by_enum(enum level l) { switch (l) { case Low: case High: abort(); } }
//--- b.c
#include <stdio.h>
#include <stdlib.h>
_Noreturn void promised_elsewhere(void);
void report(void) { puts("failed"); }
void exit_if(int n) { if (n) exit(n); }
void hang_if(int n) { if (n) for (;;) {} }

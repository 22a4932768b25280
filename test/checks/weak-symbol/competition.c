// RUN: %check attr-weak-symbol --whole
//--- chip.c
#include "fan.h"
#define WEAK __attribute__((weak))
WEAK int period(void) { return 1; }
// CHECK: [[@LINE-1]]:10: warning: 'period' has several weak definitions and no strong one, so the link order picks one
// CHECK-NEXT: main.c:{{.*}} note: another weak definition is here
WEAK void Timer_Handler(void) { period(); }
// CHECK: [[@LINE-1]]:11: warning: 'Timer_Handler' has several weak definitions
// CHECK-NEXT: start.s:{{.*}} note: another weak definition is here
WEAK void same(int a) { (void)a; }
WEAK int settled(void) { return 1; }
WEAK int never_used(void) { return 1; }
WEAK int duty(void) { return 1; }
//--- fan.h
int duty(void) __attribute__((weak));
// CHECK: [[@LINE-1]]:5: warning: 'weak' in this header makes the override of 'duty' weak too
// CHECK-NEXT: main.c:{{.*}} note: this definition is weak only through the header
// CHECK-NEXT: chip.c:{{.*}} note: another weak definition is here
int optional(void) __attribute__((weak));
__attribute__((weak)) int in_header(void) { return 1; }
//--- main.c
#include "fan.h"
#define WEAK __attribute__((weak))
WEAK int period(void) { return 2; }
WEAK void same(int b) { return; }
WEAK int settled(void) { return 2; }
WEAK int never_used(void) { return 2; }
int duty(void) { return 2; }
int optional(void) { return 2; }
int main(void) { same(0); return settled() + duty() + optional() + in_header(); }
//--- start.s
  .weak Timer_Handler
Timer_Handler:
  .long Timer_Handler
//--- strong.c
int settled(void) { return 3; }

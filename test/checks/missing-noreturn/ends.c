// Each way in which a C function can fail to return.
// RUN: %check attr-missing-noreturn
#include <assert.h>
#include <error.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stdlib.h>

jmp_buf recovery;
volatile int state;
void unknown(void);

void by_branches(int n) {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'by_branches' never returns, but is not declared noreturn [attr-missing-noreturn]
  // CHECK-FIXES: {{^}}__attribute__((noreturn)) void by_branches(
  if (n)
    abort();
  else
    longjmp(recovery, 1);
}

void by_switch(int n) {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'by_switch' never returns
  // CHECK-FIXES: {{^}}__attribute__((noreturn)) void by_switch(
  switch (n) {
  case 0:
    exit(0);
  default:
    __builtin_trap();
  }
}

void by_label(int n) {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'by_label' never returns
  if (n)
    goto out;
  unknown();
out:
  exit(n);
  // CHECK: :[[@LINE-1]]:{{.*}} note: 'by_label' calls 'exit'
}

static void by_loop(void) {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'by_loop' never returns
  // CHECK-FIXES: {{^}}__attribute__((noreturn)) static void by_loop(
  while (true)
    // CHECK: :[[@LINE-1]]:{{.*}} note: 'by_loop' loops forever
    assert(state);
}

#define TRUE 1
static void by_own_true(void) {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'by_own_true' never returns
  do
    state++;
  while (TRUE);
}

static void by_goto(void) {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'by_goto' never returns
again:
  // CHECK: :[[@LINE-1]]:{{.*}} note: 'by_goto' loops forever
  state++;
  goto again;
}

#define FAIL(code) do { unknown(); exit(code); } while (0)
void by_macro(void) { FAIL(2); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'by_macro' never returns
// CHECK-FIXES: {{^}}__attribute__((noreturn)) void by_macro(

void (*handler)(void) __attribute__((noreturn));
void by_pointer(void) { handler(); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'by_pointer' never returns
// CHECK: note: 'by_pointer' calls a noreturn pointer

void by_error(void) { error(EXIT_FAILURE, 0, "lost"); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'by_error' never returns
// CHECK: note: no fix: compilers do not know that this call never returns
// CHECK-FIXES: {{^}}void by_error(

void by_error_or_exit(int n) {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'by_error_or_exit' never returns
  // CHECK-FIXES: {{^}}__attribute__((noreturn)) void by_error_or_exit(
  if (n)
    error(1, 0, "lost");
  exit(0);
}

void with_dead_return(void) {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'with_dead_return' never returns
  // CHECK-FIXES: {{^}}void with_dead_return(
  exit(1);
  return;
  // CHECK: :[[@LINE-1]]:{{.*}} note: no fix: compilers warn about this 'return'
}

void run(int n) {
  if (n == 1)
    by_loop();
  if (n == 2)
    by_own_true();
  if (n == 3)
    by_goto();
}

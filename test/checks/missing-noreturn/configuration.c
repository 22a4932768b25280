// Code that stops only in this build is neither reported nor followed.
// RUN: %check attr-missing-noreturn -- -DSTRICT
#include <assert.h>
#include <stdlib.h>

void asserts(void) { assert(0); }
void asserts_text(void) { assert(!"unreachable"); }
void calls_asserts(void) { asserts(); }

void under_if(void) {
#ifdef STRICT
  abort();
#endif
}
void calls_under_if(void) { under_if(); }

void skipped_return(int n) {
#ifndef STRICT
  if (n)
    return;
#endif
  exit(n);
}

void skipped_guard(int n) {
#ifndef STRICT
  if (n)
#endif
    exit(n);
}

#define HALT_ON_ERROR 1
enum { Fatal = 1 };
void macro_constant(void) { if (HALT_ON_ERROR) abort(); }
void enumerator(void) { if (Fatal) abort(); }
void loop_constant(void) { while (HALT_ON_ERROR) {} }
void calls_loop(void) { loop_constant(); }

#ifdef STRICT
#define TRAP() abort()
#else
#define TRAP() ((void)0)
#endif
#define CHECK_FAILED() TRAP()
void variable_macro(void) { CHECK_FAILED(); }

#ifdef STRICT
void two_bodies(void) { abort(); }
#else
void two_bodies(void) {}
#endif
void calls_two_bodies(void) { two_bodies(); }

#ifdef STRICT
__attribute__((noreturn)) void debug_stop(void);
#else
#define debug_stop() ((void)0)
#endif
void calls_stand_in(void) { debug_stop(); }

#ifdef OTHER_COMPILER
#define NORETURN __attribute__((noreturn))
#else
#define NORETURN
#endif
#define FATAL NORETURN
NORETURN void dormant(void) { abort(); }
FATAL void dormant_indirectly(void) { abort(); }

// Directives that leave the end alone do not hide it.
#ifdef __GNUC__
void halt(void) __attribute__((noreturn));
#else
void halt(void);
#endif
void logs_sometimes(void) {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'logs_sometimes' never returns
  // CHECK-FIXES: {{^}}__attribute__((noreturn)) void logs_sometimes(
#ifdef STRICT
  rand();
#endif
  halt();
}

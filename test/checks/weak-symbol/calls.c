// RUN: %check attr-weak-symbol --whole
#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#define HOOK(name) int name(void) __attribute__((weak))

HOOK(bare); HOOK(other); HOOK(late); HOOK(inverted); HOOK(once); HOOK(logged); HOOK(copied); HOOK(elsewhere);
void by_pragma(void);
#pragma weak by_pragma
static void by_reference(void) __attribute__((weakref("target")));

static void in_helper(void) {
  elsewhere();
  // CHECK: [[@LINE-1]]:3: warning: nothing defines the weak function 'elsewhere', so this call jumps to address 0
}

static void unguarded(void) {
  bare();
  // CHECK: [[@LINE-1]]:3: warning: nothing defines the weak function 'bare'
  // CHECK-NEXT: note: it is declared here; test it for null, or give it a default
  if (other)
    other(), (*bare)();
  // CHECK: [[@LINE-1]]:14: warning: {{.*}} 'bare'
  late();
  // CHECK: [[@LINE-1]]:3: warning: {{.*}} 'late'
  if (late)
    late();
  if (inverted == NULL)
    inverted();
  // CHECK: [[@LINE-1]]:5: warning: {{.*}} 'inverted'
  if (once)
    once();
  once();
  // CHECK: [[@LINE-1]]:3: warning: {{.*}} 'once'
  if (!logged)
    puts("missing");
  logged();
  // CHECK: [[@LINE-1]]:3: warning: {{.*}} 'logged'
  int (*pointer)(void) = copied;
  pointer();
  // CHECK: [[@LINE-1]]:3: warning: {{.*}} 'copied'
  by_pragma();
  // CHECK: [[@LINE-1]]:3: warning: {{.*}} 'by_pragma'
  by_reference();
  // CHECK: [[@LINE-1]]:3: warning: {{.*}} 'target'
  if (elsewhere)
    elsewhere();
  in_helper();
}

HOOK(a); HOOK(b); HOOK(c); HOOK(d); HOOK(e); HOOK(f); HOOK(g); HOOK(h); HOOK(i); HOOK(j); HOOK(k); HOOK(l);
#pragma weak pthread_self
void __runtime_hook(void) __attribute__((weak));
void stop(void) { exit(1); }

static int has_f(void) { return f != NULL; }
static void call_g(void) { g(); }

static int guarded(void) {
  if (&a != 0)
    a();
  int sum = (b && b()) + (c ? c() : 0) + (!c || c());
  assert(d);
  d();
  int present = e != NULL;
  if (present)
    e();
  if (has_f())
    f();
  if (g) {
    g();
    call_g();
  }
  if (!h)
    stop();
  h();
  int (*pointer)(void) = i;
  if (pointer)
    pointer();
  if (sizeof(int) == 1)
    j();
  int is_set = 0;
  if (k)
    is_set = 1;
  if (is_set)
    k();
  pthread_self();
  __runtime_hook();
  return sum;
}

// This program does not use the feature.
int optional_feature(void) { return l(); }

int main(void) {
  unguarded();
  return guarded();
}

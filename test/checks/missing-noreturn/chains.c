// Chains and recursion across files are fixed whole, or not at all.
// RUN: %check attr-missing-noreturn
//--- a.c
#include "api.h"
void outer(void) { middle(); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'outer' never returns
// CHECK: note: 'outer' calls 'middle'
// CHECK: note: 'middle' calls 'inner'
// CHECK: note: 'inner' calls 'exit'

void even(int n) { odd(n - 1); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'even' never returns

void via_result(void) { stub(); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'via_result' never returns
// CHECK: note: no fix: 'stub' cannot be marked, so compilers would warn that this returns

void above_result(void) { via_result(); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'above_result' never returns
// CHECK: note: no fix: 'via_result' cannot be marked

void needs_no_help(int n) {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'needs_no_help' never returns
  // CHECK-FIXES: {{^}}__attribute__((noreturn)) void needs_no_help(
  if (n)
    stub();
  inner();
}

void private_prototype(void);
// CHECK-FIXES: {{^}}__attribute__((noreturn)) void private_prototype(void);
int main(int argc, char **argv) {
  if (argc > 1)
    private_prototype();
  outer();
}
//--- api.h
void outer(void);
// CHECK-FIXES: {{^}}__attribute__((__noreturn__)) void outer(void);
void middle(void);
// CHECK-FIXES: {{^}}__attribute__((__noreturn__)) void middle(void);
void inner(void);
// CHECK-FIXES: {{^}}__attribute__((__noreturn__)) void inner(void);
void even(int n);
// CHECK-FIXES: {{^}}__attribute__((__noreturn__)) void even(
void odd(int n);
// CHECK-FIXES: {{^}}__attribute__((__noreturn__)) void odd(
int stub(void);
void via_result(void);
// CHECK-FIXES: {{^}}void via_result(void);
//--- b.c
#include "api.h"
#include <stdlib.h>
void middle(void) { inner(); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'middle' never returns
// CHECK-FIXES: {{^}}void middle(void) {

__attribute__((noreturn)) void inner(void) { exit(0); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'inner' is noreturn, but the declaration that callers see does not say so

void odd(int n) { if (n < 0) abort(); even(n - 1); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'odd' never returns

int stub(void) { abort(); }

void private_prototype(void) { abort(); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'private_prototype' never returns
// CHECK-FIXES: {{^}}__attribute__((noreturn)) void private_prototype(void) {

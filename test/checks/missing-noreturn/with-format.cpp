// Two checks add their attributes to one declaration.
// RUN: %check attr-missing-noreturn,attr-missing-format
//--- a.c
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
void die(const char *fmt, ...) {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'die' takes a printf format
  // CHECK: :[[@LINE-2]]:{{.*}} warning: 'die' never returns
  // CHECK-FIXES: {{^}}__attribute__((format(printf, 1, 2))) __attribute__((noreturn)) void die(
  va_list ap;
  va_start(ap, fmt);
  vprintf(fmt, ap);
  exit(1);
}
//--- b.cpp
#include <cstdarg>
#include <cstdio>
void raise(const char *fmt, ...) {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'raise' takes a printf format
  // CHECK: :[[@LINE-2]]:{{.*}} warning: 'raise' never returns
  // CHECK-FIXES: {{^}}{{\[\[}}noreturn]] __attribute__((format(printf, 1, 2))) void raise(
  va_list ap;
  va_start(ap, fmt);
  std::vprintf(fmt, ap);
  throw 1;
}

// A chain across files, with recursion, is fixed in one run, in its header.
// RUN: %check attr-missing-format
//--- a.c
#include "log.h"
void info(const char *fmt, ...) {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'info' {{.*}} format(printf, 1, 2)
  // CHECK: note: 'info' passes the format to 'route'
  // CHECK: note: 'route' passes the format to 'emit'
  // CHECK: note: 'emit' passes the format to 'vprintf'
  // CHECK-FIXES: {{^}}void info(const char *fmt, ...) {
  va_list ap;
  va_start(ap, fmt);
  route(1, fmt, ap);
  va_end(ap);
}
void route(int hops, const char *fmt, va_list ap) { emit(fmt, ap, hops); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'route' {{.*}} format(printf, 2, 0)

int main(void) { info("%d\n", 1); }
//--- b.c
#include "log.h"
#include "vendor.h"
#include <stdio.h>
__attribute__((format(printf, 1, 0))) void emit(const char *fmt, va_list ap, int hops) {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'emit' takes a printf format, but the declaration that callers see lacks format(printf, 1, 0)
  if (hops)
    route(hops - 1, fmt, ap);
  else
    vprintf(fmt, ap);
}

void vendor_log(const char *fmt, va_list ap) { vprintf(fmt, ap); }
//--- log.h
#include <stdarg.h>
void info(const char *fmt, ...);
// CHECK-FIXES: {{^}}__attribute__((__format__(__printf__, 1, 2))) void info(
void route(int hops, const char *fmt, va_list ap);
// CHECK-FIXES: {{^}}__attribute__((__format__(__printf__, 2, 0))) void route(
void emit(const char *fmt, va_list ap, int hops);
// CHECK-FIXES: {{^}}__attribute__((__format__(__printf__, 1, 0))) void emit(
//--- vendor.h
#pragma GCC system_header
void vendor_log(const char *fmt, va_list ap);
// CHECK-FIXES: {{^}}void vendor_log(

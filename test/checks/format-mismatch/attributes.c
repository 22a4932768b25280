// Attributes that compile, and contradict the body.
// RUN: %check attr-format-mismatch
#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#define BODY(call) { va_list ap; va_start(ap, fmt); call; va_end(ap); }
#define PRINTF(f, a) __attribute__((format(printf, f, a)))

__attribute__((format(printf, 1, 3))) void index_(const char *tag, const char *fmt, ...) BODY(vprintf(fmt, ap))
// CHECK: :[[@LINE-1]]:{{.*}} warning: wrong format attribute on 'index_': format index 1 names another parameter [attr-format-mismatch]
// CHECK: note: 'index_' passes the format to 'vprintf'
// CHECK-FIXES: format(printf, 2, 3))) void index_(

__attribute__((__format__(__printf__, 1, 2))) void reads(const char *fmt, ...) BODY(vscanf(fmt, ap))
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} declared as printf, but used as scanf
// CHECK-FIXES: __format__(__scanf__, 1, 2))) void reads(

__attribute__((format(printf, 2, 0))) void stamp(char *out, const char *fmt, struct tm *t) { strftime(out, 9, fmt, t); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} declared as printf, but used as strftime
// CHECK-FIXES: format(strftime, 2, 0))) void stamp(

PRINTF(1, 0) void unchecked(const char *fmt, ...) BODY(vprintf(fmt, ap))
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} first-to-check is 0, so no call's arguments are checked
// CHECK-FIXES: {{^}}PRINTF(1, 2) void unchecked(

void trailing(const char *tag, const char *fmt, ...) PRINTF(1, 3);
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} format index 1 names another parameter
// CHECK-FIXES: ...) PRINTF(2, 3);
void trailing(const char *tag, const char *fmt, ...) BODY(vprintf(fmt, ap))

PRINTF(1, 2) void fixed_kind(const char *fmt, ...) BODY(vscanf(fmt, ap))
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} declared as printf, but used as scanf
// CHECK: note: no fix: the text to change comes from a macro
// CHECK-FIXES: {{^}}PRINTF(1, 2) void fixed_kind(

PRINTF(1, 0) void private(const char *fmt, ...) BODY(vprintf(fmt, ap))
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} first-to-check is 0
// CHECK: note: no fix: compilers would warn about this call
// CHECK-FIXES: {{^}}PRINTF(1, 0) void private(

PRINTF(1, 3) void private_tagged(const char *tag, const char *fmt, ...) BODY(vprintf(fmt, ap))
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} format index 1 names another parameter
// CHECK: note: no fix: compilers would warn about this call
void run(void) {
  private("%Y", run);
  private_tagged("net", "%Y", run);
}

__attribute__((format_arg(1))) const char *translate(const char *domain, const char *text) { return text; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: format_arg(1) on 'translate' names the wrong parameter
// CHECK: note: the result comes from this one
// CHECK-FIXES: format_arg(2))) const char *translate(

// These are right.
PRINTF(2, 3) void right(const char *tag, const char *fmt, ...) BODY(vprintf(fmt, ap))
PRINTF(1, 0) void list(const char *fmt, va_list ap) { vprintf(fmt, ap); }
PRINTF(1, 0) void skips(const char *fmt, ...) BODY(va_arg(ap, int); vprintf(fmt, ap))
PRINTF(1, 0) void unseen(const char *fmt, ...);
PRINTF(1, 2) void own_engine(const char *fmt, ...) BODY(putchar(*fmt + va_arg(ap, int)))
PRINTF(1, 2) void stub(const char *fmt, ...) {}

PRINTF(3, 4) void dated(const char *when, struct tm *t, const char *fmt, ...) {
  char text[9];
  strftime(text, sizeof text, when, t);
  BODY(vprintf(fmt, ap))
}

__attribute__((format_arg(1), format_arg(2))) const char *plural(const char *one, const char *many, int n) {
  return n == 1 ? one : many;
}

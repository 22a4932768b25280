// Declarations that disagree. With no body in sight, the fix is a guess.
// RUN: %check attr-format-mismatch --unsafe
//--- a.c
#include <stdarg.h>
#include <stdio.h>
__attribute__((format(printf, 2, 3))) void seen(const char *tag, const char *fmt, ...) {
  va_list ap;
  va_start(ap, fmt);
  vprintf(fmt, ap);
  va_end(ap);
}
__attribute__((format(printf, 1, 2))) void opaque(const char *fmt, ...) {}
//--- b.c
__attribute__((format(printf, 1, 3))) void seen(const char *tag, const char *fmt, ...);
// CHECK: :[[@LINE-1]]:{{.*}} warning: wrong format attribute on 'seen': format index 1 names another parameter
// CHECK: note: safe fix: use format(printf, 2, 3)
// CHECK-FIXES: format(printf, 2, 3))) void seen(const char *tag, const char *fmt, ...);

__attribute__((format(scanf, 1, 2))) void opaque(const char *fmt, ...);
// CHECK: :[[@LINE-1]]:{{.*}} warning: wrong format attribute on 'opaque'
// CHECK: note: this declaration disagrees
// CHECK: note: unsafe fix: use format(printf, 1, 2)
// CHECK-FIXES: format(printf, 1, 2))) void opaque(const char *fmt, ...);

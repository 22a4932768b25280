// An attribute that would make a working call warn is not applied.
// RUN: %check attr-missing-format
//--- a.c
#include <stdarg.h>
#include <stdio.h>
#define BODY { va_list ap; va_start(ap, fmt); vprintf(fmt, ap); va_end(ap); }

void private(const char *fmt, ...) BODY
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'private' takes a printf format
// CHECK: b.c:{{.*}} note: no fix: compilers would warn about this call: this format has the private conversion '%Y'
void variable(const char *fmt, ...) BODY
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'variable'
// CHECK: note: no fix: {{.*}} this format is no literal, and has no arguments
void empty(const char *fmt, ...) BODY
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'empty'
// CHECK: note: no fix: {{.*}} this format is empty
void spare(const char *fmt, ...) BODY
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'spare'
// CHECK: note: no fix: {{.*}} the format does not use this argument
void same_width(const char *fmt, ...) BODY
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'same_width'
// CHECK: note: no fix: {{.*}} '%ld' expects 'long', but the argument has type 'long long'
//--- b.c
void private(const char *fmt, ...);
void variable(const char *fmt, ...);
void empty(const char *fmt, ...);
void spare(const char *fmt, ...);
void same_width(const char *fmt, ...);

void run(const char *text) {
  private("%Y", text);
  variable(text);
  empty("");
  spare("done", 1);
  same_width("%ld", 1LL);
}

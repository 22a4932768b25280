// Two programs whose functions share their names, and not their dialects.
// RUN: %check attr-format-mismatch,attr-missing-format
//--- one/log.c
#include "../common.h"
#include "log.h"
#include <stdarg.h>
#include <stdio.h>
#define BODY { va_list ap; va_start(ap, fmt); vprintf(fmt, ap); va_end(ap); }
void trace(const char *fmt, ...) BODY
void note(const char *fmt, ...) BODY
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'note' takes a printf format
//--- one/log.h
void note(const char *fmt, ...);
// CHECK-FIXES: {{^}}__attribute__((__format__(__printf__, 1, 2))) void note(
//--- one/main.c
#include "log.h"
int main(void) { note("%d", 1); }
//--- common.h
void trace(const char *fmt, ...);
// CHECK-FIXES: {{^}}void trace(
//--- two/log.c
#include "../common.h"
#include "log.h"
void trace(const char *fmt, ...) {}
void note(const char *fmt, ...) {}
//--- two/log.h
void note(const char *fmt, ...);
// CHECK-FIXES: {{^}}void note(
//--- two/main.c
#include "../common.h"
#include "log.h"
int main(void) {
  trace("%s", 1);
  note("%s", 1);
}

// Each archetype, and each way in which a format and its values arrive whole.
// RUN: %check attr-missing-format
// RUN: %check attr-missing-format -- -fno-builtin
// RUN: %check attr-missing-format -- -O2 -D_FORTIFY_SOURCE=2
// RUN: %check attr-missing-format -- -Wmissing-format-attribute
#include <libintl.h>
#include <stdarg.h>
#include <stdio.h>
#include <syslog.h>
#include <time.h>

#define WITH_LIST(last, call) va_list ap; va_start(ap, last); call; va_end(ap)

void say(int level, const char *fmt, ...) { WITH_LIST(fmt, vfprintf(stderr, fmt, ap)); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'say' takes a printf format, but its declaration lacks format(printf, 2, 3) [attr-missing-format]
// CHECK: note: 'say' passes the format to
// CHECK-FIXES: {{^}}__attribute__(({{_*format_*}}({{_*printf_*}}, 2, 3))) void say(

void vsay(const char *fmt, va_list ap) { vsyslog(LOG_ERR, fmt, ap); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'vsay' {{.*}} format(printf, 1, 0)

void parse(const char *text, const char *fmt, ...) { WITH_LIST(fmt, vsscanf(text, fmt, ap)); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'parse' {{.*}} format(scanf, 2, 3)

void stamp(char *out, const char *fmt, struct tm *t) { strftime(out, 64, fmt, t); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'stamp' {{.*}} format(strftime, 2, 0)

__attribute__((format(strfmon, 1, 0))) void vmoney(const char *fmt, va_list ap);
void money(const char *fmt, ...) { WITH_LIST(fmt, vmoney(fmt, ap)); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'money' {{.*}} format(strfmon, 1, 2)

void not_last(const char *fmt, int level, ...) { WITH_LIST(level, vprintf(fmt, ap)); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'not_last' {{.*}} format(printf, 1, 3)

void translated(const char *fmt, ...) {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'translated' {{.*}} format(printf, 1, 2)
  const char *local = gettext(fmt);
  WITH_LIST(fmt, vprintf((char *)local, ap));
}

void writable(char *fmt, ...) {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'writable' {{.*}} format(printf, 1, 2)
  char *local = fmt;
  WITH_LIST(fmt, if (*fmt) vprintf(local, ap));
}

void copied(const char *fmt, va_list ap) {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'copied' {{.*}} format(printf, 1, 0)
  va_list copy;
  va_copy(copy, ap);
  vprintf(fmt, copy);
  va_end(copy);
}

int second_pass(const char *fmt, ...) {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'second_pass' {{.*}} format(printf, 1, 2)
  WITH_LIST(fmt, vprintf(fmt, ap));
  va_start(ap, fmt);
  int first = va_arg(ap, int);
  va_end(ap);
  return first;
}

static void forward(const char *fmt, ...);
// CHECK-FIXES: {{^}}__attribute__(({{_*format_*}}({{_*printf_*}}, 1, 2))) static void forward(const char *fmt, ...);
void early(void) { forward("%d", 1); }
__attribute__((format(printf, 1, 2))) static void forward(const char *fmt, ...) {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'forward' takes a printf format, but the declaration that callers see lacks
  WITH_LIST(fmt, vprintf(fmt, ap));
}

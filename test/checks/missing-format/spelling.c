// The project's own macro, where one fits.
// RUN: %check attr-missing-format
//--- a.c
#include "body.h"
#define PRINTF_LIKE(f, a) __attribute__((__format__(__printf__, (f), (a))))
void two_numbers(const char *fmt, ...) BODY(vprintf)
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'two_numbers'
// CHECK-FIXES: {{^}}PRINTF_LIKE(1, 2) void two_numbers(
void other_archetype(const char *fmt, ...) BODY(vscanf)
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'other_archetype'
// CHECK-FIXES: {{^}}__attribute__((format(scanf, 1, 2))) void other_archetype(
//--- b.c
#include "body.h"
void too_early(const char *fmt, ...) BODY(vprintf)
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'too_early'
// CHECK-FIXES: {{^}}__attribute__((format(printf, 1, 2))) void too_early(
#define FORMAT(kind, f, a) __attribute__((format(kind, f, a)))
void any_archetype(const char *fmt, ...) BODY(vscanf)
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'any_archetype'
// CHECK-FIXES: {{^}}FORMAT(scanf, 1, 2) void any_archetype(
//--- c.c
#include "body.h"
#define PRINTF_AT(n) __attribute__((format(printf, n, n + 1)))
void one_number(int level, const char *fmt, ...) BODY(vprintf)
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'one_number'
// CHECK-FIXES: {{^}}PRINTF_AT(2) void one_number(
void no_fit(const char *fmt, va_list ap) { vprintf(fmt, ap); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'no_fit'
// CHECK-FIXES: {{^}}__attribute__((format(printf, 1, 0))) void no_fit(
//--- d.c
#include "body.h"
#define printf board_printf
void captured(const char *format, ...) {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'captured'
  // CHECK-FIXES: {{^}}__attribute__((__format__(__printf__, 1, 2))) void captured(
  va_list ap;
  va_start(ap, format);
  vprintf(format, ap);
  va_end(ap);
}
#define LOGGER(name) void log_##name(const char *fmt, ...)
LOGGER(net) BODY(vprintf)
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'log_net'
// CHECK-FIXES: {{^}}__attribute__((__format__(__printf__, 1, 2))) LOGGER(net)
//--- e.cpp
#include "body.h"
#define CHECKED(f, a) [[gnu::format(printf, f, a)]]
void standard(const char *fmt, ...) BODY(vprintf)
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'standard'
// CHECK-FIXES: {{^}}CHECKED(1, 2) void standard(
//--- body.h
#include <stdarg.h>
#include <stdio.h>
#define BODY(sink) { va_list ap; va_start(ap, fmt); sink(fmt, ap); va_end(ap); }

// Attributes that a compiler rejects, and leaves out of the AST.
// RUN: %check attr-format-mismatch --errors --unsafe
#include <cstdarg>
#include <cstdio>
#define BODY { va_list ap; va_start(ap, fmt); std::vprintf(fmt, ap); va_end(ap); }
#define PRINTF(f, a) __attribute__((format(printf, f, a)))
#define PRINTF_AT(n) __attribute__((format(printf, n, n + 1)))

PRINTF(4, 5) void beyond(const char *fmt, ...) BODY
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} format index 4 is out of range
// CHECK-FIXES: {{^}}PRINTF(1, 2) void beyond(

PRINTF(0, 1) void from_zero(const char *fmt, ...) BODY
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} format index 0 is out of range
// CHECK-FIXES: {{^}}PRINTF(1, 2) void from_zero(

PRINTF_AT(1) void no_string(int level, const char *fmt, ...) BODY
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} format index 1 names a parameter that is no string
// CHECK-FIXES: {{^}}PRINTF_AT(2) void no_string(

PRINTF(1, 2) void not_dots(const char *fmt, int level, ...);
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} first-to-check 2 is not the '...'
// CHECK: note: unsafe fix: use format(printf, 1, 3)
// CHECK-FIXES: {{^}}PRINTF(1, 3) void not_dots(

PRINTF(1, 2) void list(const char *fmt, va_list ap) { std::vprintf(fmt, ap); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} first-to-check 2 names a va_list
// CHECK-FIXES: {{^}}PRINTF(1, 0) void list(

__attribute__((format(strftime, 1, 2))) void stamp(const char *fmt, ...);
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} a strftime format takes no arguments
// CHECK-FIXES: format(strftime, 1, 0))) void stamp(

struct Log {
  void member(const char *fmt, ...) PRINTF(1, 2);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} format index 1 is the implicit 'this'
  // CHECK-FIXES: ...) PRINTF(2, 3);
  [[gnu::format(printf, 2, 3)]] static void shared(const char *fmt, ...) BODY
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} format index 2 is out of range
  // CHECK-FIXES: format(printf, 1, 2)]] static void shared(
};
void Log::member(const char *fmt, ...) BODY

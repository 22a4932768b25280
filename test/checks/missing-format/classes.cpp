// RUN: %check attr-missing-format
#include <cstdarg>
#include <cstdio>
#include <cwchar>
#include <string>
#define BODY(call) { va_list ap; va_start(ap, fmt); call; va_end(ap); }

struct Log {
  explicit Log(const char *fmt, ...) BODY(std::vprintf(fmt, ap))
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Log::Log' {{.*}} format(printf, 2, 3)
  // CHECK-FIXES: {{^}}  __attribute__((format(printf, 2, 3))) explicit Log(
  static void global(const char *fmt, ...) BODY(std::vprintf(fmt, ap))
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Log::global' {{.*}} format(printf, 1, 2)
  void operator()(const char *fmt, ...) BODY(write(0, fmt, ap))
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Log::operator()' {{.*}} format(printf, 2, 3)
  void write(int level, const char *fmt, va_list ap) const;
  // CHECK-FIXES: {{^}}  __attribute__((format(printf, 3, 0))) void write(
};
void Log::write(int, const char *fmt, va_list ap) const { std::vprintf(fmt, ap); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'Log::write' {{.*}} format(printf, 3, 0)

template <class Tag> void tagged(Tag, const char *fmt, ...) BODY(std::vprintf(fmt, ap))
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'tagged' {{.*}} format(printf, 2, 3)
// CHECK-FIXES: {{^}}template <class Tag> __attribute__((format(printf, 2, 3))) void tagged(

extern "C" void for_c(const char *fmt, ...) BODY(std::vprintf(fmt, ap))
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'for_c'
// CHECK-FIXES: {{^}}extern "C" __attribute__((format(printf, 1, 2))) void for_c(

template <class... Values> void pack(const char *fmt, Values... values) { std::printf(fmt, values...); }
// CHECK-FIXES: {{^}}template <class... Values> void pack(

void vwrite(const wchar_t *fmt, va_list ap);
__attribute__((format(printf, 1, 0))) void vwrite(const char *fmt, va_list ap);
template <class Char> void any_width(const Char *fmt, ...) BODY(vwrite(fmt, ap))

void object(const std::string &text, int fmt, ...) BODY(std::vprintf(text.c_str(), ap))

struct Sink {
  virtual void put(const char *fmt, va_list ap) = 0;
  void print(const char *fmt, ...) BODY(put(fmt, ap))
};

void run() {
  tagged(1, "%d", 1);
  tagged('c', "%d", 1);
  pack("%d", 1);
  any_width("%d", 1);
  any_width(L"%d", 1);
  [](const char *fmt, ...) BODY(std::vprintf(fmt, ap))("%d", 1);
}

// RUN: %check attr-format-mismatch
#include <cstdarg>
#include <cstdio>
#include <monetary.h>
#include <string>
#include <utility>

template <class... T> void inner(const char *fmt, T &&...values) { std::printf(fmt, std::forward<T>(values)...); }
template <class... T> void outer(int, const char *fmt, const T &...values) { inner(fmt, values...); }

const char *plain(const std::string &text) { return text.c_str(); }
template <class... T> void converts(const char *fmt, T... values) { std::printf(fmt, plain(values)...); }
template <class... T> void prepends(const char *fmt, T... values) { std::printf(fmt, 1, values...); }
template <class... T> __attribute__((format(printf, 1, 2))) void marked(const char *fmt, T... values) { std::printf(fmt, values...); }
template <class... T> void money(char *out, const char *fmt, T... values) { strfmon(out, 9, fmt, values...); }

#define BODY { va_list ap; va_start(ap, fmt); std::vprintf(fmt, ap); va_end(ap); }
struct Log {
  Log(const char *fmt, ...) BODY
  void write(const char *fmt, ...) BODY
  virtual void replaceable(const char *fmt, ...) BODY
};

template <class T> void show(Log &log, T value) {
  log.write("%d", value);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '%d' expects 'int', but the argument has type 'double'
}

void run(Log &log, std::string text, char *out) {
  outer(0, "%s", 1);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '%s' expects 'char *', but the argument has type 'int'
  // CHECK: note: 'outer' passes the format to 'inner'
  // CHECK: note: 'inner' passes the format to 'printf'
  inner("%d");
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '%d' has no argument
  Log("%s %s", "one");
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '%s' has no argument
  show(log, 1);
  show(log, 1.0);

  outer(0, "%s %f %d %d", "text", 1.0f, 'c', true);
  log.write("%p %p", nullptr, NULL);
  converts("%s", text);
  prepends("%d %s", "text");
  money(out, "%n", 1.0);
  log.replaceable("%s", 1);
  marked("%s", 1); // Clang reports this one.
}

// Calls of wrappers that have no attribute where the caller looks.
// RUN: %check attr-format-mismatch
//--- a.c
#include <libintl.h>
#include <stdarg.h>
#include <stddef.h>
void say(const char *fmt, ...);
void marked_later(const char *fmt, ...);
void parse(const char *fmt, ...);
void dialect(const char *fmt, ...);
void unseen(const char *fmt, ...);
static void below(const char *fmt, ...);
__attribute__((format(printf, 1, 2))) void checked(const char *fmt, ...);
#define LOG(fmt, ...) say("%s: " fmt, __func__, ##__VA_ARGS__)
static const char Greeting[] = "hello %s";

void bad(int n, long wide, double real, char *text) {
  say("%s", n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '%s' expects 'char *', but the argument has type 'int' [attr-format-mismatch]
  // CHECK: note: 'say' passes the format to 'vsay'
  // CHECK: note: 'vsay' passes the format to 'vprintf'
  say("%d %d", n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '%d' has no argument: the call passes 1 value
  say("%d", wide);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '%d' expects 'int', but the argument has type 'long'
  say("%*d", real, n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the '*' of '%*d' expects 'int'
  say("%2$s %1$d", n, n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '%2$s' expects
  say("%d %Y", text, n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '%d' expects
  say(n ? "%d" : "%s", n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '%s' expects
  say(gettext("%f"), n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '%f' expects 'double'
  say(Greeting, n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '%s' expects
  const char *local = "%s";
  say(local, real);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '%s' expects
  LOG("%s");
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '%s' has no argument
  marked_later("%d", real);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '%d' expects
  below("%p", n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '%p' expects
  parse("%d", n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '%d' expects 'int *'
  parse("%hd", &n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '%hd' expects 'short *'
}

enum color { Red };
void good(char c, short s, unsigned u, float f, size_t size, enum color e, char *text) {
  char word[9];
  say("%d %d %d %f %zu %u", c, s, u, f, size, e);
  say("%hhx %c %lld %ld", u, u, 1L, size);
  say("%.*s %% %m %p %p", 3, (unsigned char *)text, &u, NULL);
  say("%Y %s", text, u);
  say("%d", u, u);
  say(text, u);
  LOG("%u", u);
  parse("%*d %d %8s %8s %[a-z]", &u, word, &word, text);
  dialect("%s", u);
  unseen("%s", u);
  checked("%s", u); // The compiler reports this one.
  if (0)
    say("%s", u);
}

void vsay(const char *fmt, va_list ap);
static void below(const char *fmt, ...) { va_list ap; va_start(ap, fmt); vsay(fmt, ap); va_end(ap); }
//--- b.c
#include <stdarg.h>
#include <stdio.h>
#define BODY(call) { va_list ap; va_start(ap, fmt); call; va_end(ap); }
void vsay(const char *fmt, va_list ap) { vprintf(fmt, ap); }
void say(const char *fmt, ...) BODY(vsay(fmt, ap))
void checked(const char *fmt, ...) BODY(vsay(fmt, ap))
void parse(const char *fmt, ...) BODY(vscanf(fmt, ap))
void dialect(const char *fmt, ...) BODY(putchar(*fmt + va_arg(ap, int)))
__attribute__((format(printf, 1, 2))) void marked_later(const char *fmt, ...) {}

// A call through a pointer is checked if all of its targets agree.
// RUN: %check attr-format-mismatch
#include <stdarg.h>
#include <stdio.h>
#define BODY(call) { va_list ap; va_start(ap, fmt); call; va_end(ap); return 0; }
typedef int (*printer)(const char *, ...);

static int loud(const char *fmt, ...) BODY(vprintf(fmt, ap))
static int quiet(const char *fmt, ...) BODY(vfprintf(stderr, fmt, ap))
static int dialect(const char *fmt, ...) BODY(putchar(va_arg(ap, int)))

static printer agreed = loud, mixed = loud, open_ended = loud, exposed = loud;
static const printer table[] = {loud, printf};
static struct { printer print; } driver = {.print = quiet};
void set(printer *);

void configure(printer given) {
  agreed = quiet;
  mixed = dialect;
  open_ended = given;
  set(&exposed);
}

void run(int n, printer given) {
  agreed("%s", n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '%s' expects 'char *'
  // CHECK: note: this pointer holds '{{loud|quiet}}', which takes a printf format
  table[n]("%s", n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '%s' expects
  (*driver.print)("%d");
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '%d' has no argument
  printer local = n ? loud : quiet;
  local("%f", n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '%f' expects

  agreed("%d", n);
  mixed("%s", n);
  open_ended("%s", n);
  exposed("%s", n);
  given("%s", n);
}

// Widths are the target's, and the C library is known by name.
// RUN: %check attr-format-mismatch -- --target=thumbv6m-none-eabi -ffreestanding
#include <stdarg.h>
#include <stdint.h>
int vsnprintf(char *, unsigned, const char *, va_list);

static char line[80];
static void trace(const char *fmt, ...) {
  va_list ap;
  va_start(ap, fmt);
  vsnprintf(line, sizeof line, fmt, ap);
  va_end(ap);
}

void run(uint32_t narrow, uint64_t wide) {
  trace("%lu %u %llu", narrow, narrow, wide);
  trace("%llu", narrow);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '%llu' expects 'unsigned long long'
}

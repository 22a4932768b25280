// Functions that take no format, or whose attribute is there.
// RUN: %check attr-missing-format
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

#define WITH_LIST(last, call) va_list ap; va_start(ap, last); call; va_end(ap)
void expand(char *fmt);
int take(va_list *ap);

void dialect(const char *fmt, ...) {
  WITH_LIST(fmt, for (; *fmt; fmt++) printf("%d", va_arg(ap, int)));
}

void dialect_with_shortcut(const char *fmt, ...) {
  va_list ap;
  va_start(ap, fmt);
  if (!strchr(fmt, '@'))
    vprintf(fmt, ap);
  else
    puts(va_arg(ap, char *));
  va_end(ap);
}

void rewritten(const char *fmt, ...) {
  char longer[99];
  snprintf(longer, sizeof longer, "> %s", fmt);
  WITH_LIST(fmt, vprintf(longer, ap));
}

void overwritten(const char *fmt, ...) { WITH_LIST(fmt, fmt = "%d"; vprintf(fmt, ap)); }
void defaulted(const char *fmt, ...) { WITH_LIST(fmt, if (!fmt) fmt = "-"; vprintf(fmt, ap)); }
void stepped(const char *fmt, ...) { WITH_LIST(fmt, fmt++; vprintf(fmt, ap)); }
void offset(const char *fmt, ...) { WITH_LIST(fmt, vprintf(fmt + 1, ap)); }
void edited(char *fmt, ...) { WITH_LIST(fmt, fmt[0] = '%'; vprintf(fmt, ap)); }
void edited_by_callee(char *fmt, ...) { WITH_LIST(fmt, expand(fmt); vprintf(fmt, ap)); }
void edited_by_copy(char *fmt, ...) { char *p = fmt; *p = '%'; WITH_LIST(fmt, vprintf(fmt, ap)); }

void first_taken(const char *fmt, ...) { WITH_LIST(fmt, va_arg(ap, int); vprintf(fmt, ap)); }
void taken_by_callee(const char *fmt, ...) { WITH_LIST(fmt, take(&ap); vprintf(fmt, ap)); }
void own_values(const char *fmt, int n) { printf(fmt, n); }
void as_data(const char *label, ...) { WITH_LIST(label, puts(label); vprintf("%d", ap)); }
void wide(const wchar_t *fmt, ...) { WITH_LIST(fmt, vwprintf(fmt, ap)); }

void either(int in, const char *fmt, ...) { WITH_LIST(fmt, in ? vscanf(fmt, ap) : vprintf(fmt, ap)); }

void marked(const char *fmt, ...) __attribute__((format(printf, 1, 2)));
void marked(const char *fmt, ...) { WITH_LIST(fmt, vprintf(fmt, ap)); }

#ifdef CHECK_FORMATS
#define PRINTF(f, a) \
  __attribute__((format(printf, f, a)))
#else
#define PRINTF(f, a)
#endif
#define LOGGER PRINTF(1, 2)
#define ATTRIBUTE(x)

PRINTF(1, 2) void dormant(const char *fmt, ...) { WITH_LIST(fmt, vprintf(fmt, ap)); }

LOGGER void indirect(const char *fmt, ...) { WITH_LIST(fmt, vprintf(fmt, ap)); }

void swallowed(const char *fmt, ...) ATTRIBUTE((format(printf, 1, 2)));
void swallowed(const char *fmt, ...) { WITH_LIST(fmt, vprintf(fmt, ap)); }

#ifdef CHECK_FORMATS
__attribute__((format(printf, 1, 2)))
#endif
void guarded(const char *fmt, ...) { WITH_LIST(fmt, vprintf(fmt, ap)); }

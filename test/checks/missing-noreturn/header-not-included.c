// The header that callers read says it all, though the definitions do not see it.
// RUN: %check attr-missing-noreturn,attr-missing-format
//--- log.h
void fatal(void) __attribute__((noreturn));
void warn(const char *, ...) __attribute__((format(printf, 1, 2)));
//--- log.c
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
void fatal(void) { exit(1); }
void warn(const char *format, ...) {
  va_list list;
  va_start(list, format);
  vprintf(format, list);
  va_end(list);
}
//--- main.c
#include "log.h"
int main(int count, char **words) {
  warn("%d", count);
  if (!words)
    fatal();
}

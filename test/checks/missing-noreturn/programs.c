// One database, two programs, and functions that share their names.
// RUN: %check attr-missing-noreturn
//--- client/main.c
#include "../hooks.h"
void fail(void);
void finish(void);
static void usage(void) {}
void on_error(void) { fail(); }
void on_usage(void) { usage(); }
void on_finish(void) { finish(); }
void on_panic(void) { panic(); }
int main(void) { return 0; }
//--- client/support.c
#include "../hooks.h"
void fail(void) {}
void panic(void) {}
//--- hooks.h
void panic(void);
//--- server/main.c
#include <stdlib.h>
static void usage(void) { exit(2); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'usage' never returns
// CHECK-FIXES: {{^}}__attribute__((noreturn)) static void usage(
__attribute__((noreturn)) void finish(void) { exit(0); }
int main(void) { usage(); }
//--- server/support.c
#include "../hooks.h"
#include <stdlib.h>
__attribute__((noreturn)) void fail(void) { abort(); }
void panic(void) { abort(); }

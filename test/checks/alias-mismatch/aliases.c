// RUN: %check attr-alias-mismatch
#include <stdio.h>
#include <stdlib.h>
#define ALIAS(target) __attribute__((alias(#target)))
#define DEFAULT(target) __attribute__((weak, alias(#target)))

int count = 1, table[4] = {1};
struct pair { int first, second; } pair = {1, 2};
int add(int a, int b) { return a + b; }
void fill(short *out) { *out = 0; }
static void note(void) { puts("note"); }
void quiet(void) { note(); }
void hang(void) { for (;;) ; }
static void stop(void) { exit(1); }
void leave(void) { stop(); }
void unseen(void);
void defer(void) { unseen(); }
int refuse(void) { return -1; }

void as_function(void) ALIAS(count);
// CHECK: [[@LINE-1]]:6: warning: alias 'as_function' is a function, but its target 'count' is an object
// CHECK-NEXT: note: the target is defined here
extern int as_object ALIAS(add);
// CHECK: [[@LINE-1]]:12: warning: alias 'as_object' is an object
extern long long wide ALIAS(count);
// CHECK: [[@LINE-1]]:18: warning: alias 'wide' is 'long long' of 8 bytes, but its target 'count' is 'int' of 4 bytes
extern char narrow ALIAS(count);
// CHECK: [[@LINE-1]]:13: warning: alias 'narrow'
extern int longer[8] ALIAS(table);
// CHECK: [[@LINE-1]]:12: warning: alias 'longer' is an array of 'int' of 32 bytes
int fewer(int) DEFAULT(add);
// CHECK: [[@LINE-1]]:5: warning: alias 'fewer' takes 1 parameter, but its target 'add' takes 2 parameters
int more(int, int, int) ALIAS(add);
// CHECK: [[@LINE-1]]:5: warning: alias 'more' takes 3 parameters
int real(int, double) ALIAS(add);
// CHECK: [[@LINE-1]]:5: warning: alias 'real' takes 'double' as parameter 2, but its target 'add' takes 'int'
void fill_words(int *) ALIAS(fill);
// CHECK: [[@LINE-1]]:6: warning: alias 'fill_words' takes 'int *'
float result(int, int) ALIAS(add);
// CHECK: [[@LINE-1]]:7: warning: alias 'result' returns 'float', but its target 'add' returns 'int'
int garbage(int) DEFAULT(quiet);
// CHECK: [[@LINE-1]]:5: warning: alias 'garbage' returns 'int', but its target 'quiet' returns 'void'
_Noreturn void panic(void) ALIAS(quiet);
// CHECK: [[@LINE-1]]:16: warning: alias 'panic' is declared noreturn, but its target 'quiet' returns
// CHECK: note: it returns here
unsigned sum(const unsigned, unsigned) ALIAS(add);
int second_hand(int) ALIAS(sum);
// CHECK: [[@LINE-1]]:5: warning: alias 'second_hand' takes 1 parameter, but its target 'add'

extern int first ALIAS(table), head ALIAS(pair);
extern char bytes[4] ALIAS(count);
void fill_any(void *) ALIAS(fill);
int unprototyped() ALIAS(add);
void on_byte(int) DEFAULT(quiet);
int on_query(int) DEFAULT(hang);
int on_open(const char *) DEFAULT(refuse);
void on_close(int) DEFAULT(refuse);
_Noreturn void halt(void) ALIAS(hang);
_Noreturn void quit(void) ALIAS(leave);
_Noreturn void perhaps(void) ALIAS(defer);
static void reference(int) __attribute__((weakref("quiet")));
#pragma weak by_pragma = quiet
#define SYSCALL(name) long do_##name(long a) { return a; } long name(char *) ALIAS(do_##name);
SYSCALL(sys_open)

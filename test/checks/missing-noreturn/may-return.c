// Functions that have a way out.
// RUN: %check attr-missing-noreturn
#include <error.h>
#include <setjmp.h>
#include <stdlib.h>

jmp_buf again;
int unknown(void);
void (*callback)(void);

void unknown_callee(void) { unknown(); }
void through_pointer(void) { callback(); }
void one_branch(int n) { if (n) exit(1); }
void short_circuit(int n) { (void)(n && (abort(), 0)); }
void no_default(int n) { switch (n) { case 0: exit(0); case 1: exit(1); } }
void warning_only(void) { error(0, 0, "odd"); }
void any_status(int status) { error(status, 0, "odd"); }
void unevaluated(void) { (void)sizeof(abort(), 0); }
void breaks(void) { for (;;) if (unknown()) break; }
void jumps(void) { for (;;) if (unknown()) goto out; out:; }
void computed(void) { void *to = &&out; for (;;) goto *to; out:; }
void assembly(void) { for (;;) __asm__ goto("" :::: out); out:; }

void comes_back(void) {
  if (setjmp(again) == 0)
    longjmp(again, 1);
}

enum mode { Fast, Slow };
void all_enumerators(enum mode m) { switch (m) { case Fast: case Slow: abort(); } }

void pong(int n);
void ping(int n) { if (n) pong(n - 1); }
void pong(int n) { if (n > 9) abort(); ping(n); }

void run(int n) {
  switch (n) {
  case 0: breaks(); break;
  case 1: jumps(); break;
  case 2: computed(); break;
  case 3: assembly(); break;
  }
}

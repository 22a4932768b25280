// Functions that never return, and that the attribute does not suit.
// RUN: %check attr-missing-noreturn -- --target=thumbv7m-none-eabi -ffreestanding
__attribute__((noreturn)) void reset(void);
void spawn(void (*)(void));
void check(int);

__attribute__((weak)) void weak_hook(void) { reset(); }
void calls_weak(void) { weak_hook(); }

#pragma weak pragma_hook
void pragma_hook(void) { reset(); }

__attribute__((naked)) void naked(void) { __asm__("bx lr"); }
void calls_naked(void) { naked(); }

__attribute__((analyzer_noreturn)) void soft_stop(void);
void calls_soft_stop(void) { soft_stop(); }

int with_result(void) { reset(); }

void default_handler(void) { reset(); }
void timer_handler(void) __attribute__((weak, alias("default_handler")));

void spare_handler(void) { reset(); }
#pragma weak uart_handler = spare_handler

__attribute__((interrupt("IRQ"))) void irq(void) { reset(); }

static void task(void) { for (;;) check(0); }
static void fault(void) { reset(); }
void (*const vectors[])(void) = {fault};

// Only a table in assembly names these.
void bus_fault(void) { for (;;) {} }
#ifndef NDEBUG
#define ASSERT(x) ((x) ? (void)0 : reset())
#else
#define ASSERT(x) ((void)0)
#endif
volatile int alive;
void idle(void) { for (;;) ASSERT(alive); }

int main(void) {
  spawn(task);
  for (;;) {}
}

#include <stdint.h>

extern uint32_t stack_top[];
int main(void);

void Reset_Handler(void) { main(); }

void Default_Handler(void) {
  for (;;) {
  }
}

void SysTick_Handler(void) __attribute__((weak, alias("Default_Handler")));

__attribute__((used, section(".vectors"))) void (*const vectors[16])(void) = {
    (void (*)(void))stack_top, Reset_Handler, [15] = SysTick_Handler};

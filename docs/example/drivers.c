#include "board.h"

#define UART_DATA (*(volatile uint32_t *)0x40004400)
#define RADIO_DATA (*(volatile uint32_t *)0x40013000)

static volatile uint32_t ticks;

void Systick_Handler(void) { ++ticks; }

inline void uart_put(char byte) { UART_DATA = byte; }

int uart_vprintf(const char *format, va_list values) {
  while (*format)
    uart_put(*format++);
  return 0;
}

void radio_send(const struct report *report, size_t size) {
  for (size_t i = 0; i < size; ++i)
    RADIO_DATA = ((const uint8_t *)report)[i];
}

void radio_transmit(const struct report *report) __attribute__((alias("radio_send")));

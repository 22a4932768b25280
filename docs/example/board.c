#include "board.h"
#include "radio.h"

#define ADC_DATA ((volatile uint32_t *)0x40012000)

void log_line(const char *format, ...) {
  va_list values;
  va_start(values, format);
  uart_vprintf(format, values);
  va_end(values);
}

void halt(const char *reason) {
  log_line("halted: %s\n", reason);
  for (;;)
    __asm__ volatile("wfi");
}

void adc_read(uint8_t channel, void *millivolts) {
  *(uint32_t *)millivolts = ADC_DATA[channel];
}

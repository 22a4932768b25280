/* A small sensor node for a Cortex-M0+, with one fault for each check. */
#ifndef BOARD_H
#define BOARD_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#define PRINTF_LIKE(f, a) __attribute__((format(printf, f, a)))
#define ROUND_UP(x, n) (((x) + (n) - 1) & ~((n) - 1))

struct __attribute__((packed)) report {
  uint8_t sensor;
  uint32_t millivolts;
  uint16_t crc;
};

struct __attribute__((aligned(32))) dma_job {
  uint32_t source, length;
};

typedef struct {
  uint8_t opcode;
  uint32_t argument;
} command_t __attribute__((packed));

int uart_vprintf(const char *format, va_list values) PRINTF_LIKE(1, 0);
void log_line(const char *format, ...);
void halt(const char *reason);
void adc_read(uint8_t channel, void *millivolts);
void radio_send(const struct report *report, size_t size);

#endif

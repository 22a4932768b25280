// RUN: %check attr-packed-escape
#include <stdint.h>
struct __attribute__((packed)) uart { uint8_t mode, gap[3]; uint32_t data, fifo[4]; };
struct __attribute__((packed)) frame { uint32_t first; uint8_t kind; uint32_t second; };

static uint32_t mmio_read(uintptr_t address) { return *(volatile uint32_t *)address; }
static uint32_t load(uintptr_t address) { return *(uint32_t *)address; }

uint32_t registers(struct uart *u, int i) {
  return mmio_read((uintptr_t)&u->data) + mmio_read((uintptr_t)&u->fifo[i]);
}

void others(struct uart *u, struct frame *f) {
  static struct uart shadow;
  load((uintptr_t)&u->data);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'data'
  mmio_read((uintptr_t)&u->gap);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'gap'
  mmio_read((uintptr_t)&f->first);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'first'
  mmio_read((uintptr_t)&shadow.data);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'data'
}

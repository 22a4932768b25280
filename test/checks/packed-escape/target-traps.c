// RUN: %check attr-packed-escape -- --target=thumbv6m-none-eabi -ffreestanding
#include <stdint.h>

struct __attribute__((packed)) packet {
  uint8_t kind;
  uint32_t length;
  uint16_t words[4];
  uint8_t bytes[8];
};

uint32_t *length(struct packet *p) { return &p->length; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}returned as 'uint32_t *'
// CHECK: note: a misaligned access traps on this target

// A fast path is no excuse where it traps.
static uint32_t load(const void *p) {
#ifndef PORTABLE
  return *(const uint32_t *)p;
#else
  return *(const uint8_t *)p;
#endif
}

uint32_t first(struct packet *p) { return load(p->bytes); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}passed to 'load'
// CHECK: note: a misaligned access traps on this target

// An address is as wide as an int here.
uint32_t through_integer(struct packet *p) {
  uintptr_t address = (uintptr_t)p->bytes;
  return *(uint32_t *)(address + 4);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}accessed as 'uint32_t'
}

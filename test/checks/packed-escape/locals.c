// RUN: %check attr-packed-escape
#include <stddef.h>
#include <stdint.h>

struct __attribute__((packed)) packet {
  uint8_t kind;
  uint32_t length;
  uint16_t words[4];
  uint8_t bytes[8];
};

uint32_t carried(struct packet *p) {
  void *raw = &p->length;
  const char *bytes = raw;
  return *(const uint32_t *)bytes;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'length'
  // CHECK: note: the address comes from here
}

uint32_t as_size(struct packet *p) {
  size_t address = (size_t)&p->length;
  return *(uint32_t *)address;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'length'
}

uint32_t reassigned(struct packet *p, uint32_t *other) {
  void *raw = &p->length;
  raw = other;
  return *(uint32_t *)raw;
}

uint32_t on_one_path(struct packet *p, void *raw, int own) {
  if (own)
    raw = &p->length;
  return *(uint32_t *)raw;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'length'
}

uint32_t on_second_turn(struct packet *p, void *raw) {
  uint32_t sum = 0;
  for (int i = 0; i < 2; i++) {
    sum += *(uint32_t *)raw;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'length'
    raw = &p->length;
  }
  return sum;
}

uint32_t moved_into_line(void) {
  static _Alignas(4) struct packet p;
  uint8_t *at = p.bytes;
  at += 3;
  return *(uint32_t *)at;
}

uint32_t by_a_huge_constant(struct packet *p) {
  uintptr_t address = (uintptr_t)p->bytes + 8;
  return *(uint32_t *)(address + ~(uintptr_t)3);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'bytes'
}

uint32_t guarded(struct packet *p) {
  void *raw = &p->length;
  size_t address = (size_t)raw;
  return address % 4 == 0 ? *(uint32_t *)raw : p->length;
}

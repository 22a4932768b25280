// RUN: %check attr-packed-escape
//--- packet.h
#include <stddef.h>
#include <stdint.h>
#include <string.h>
struct __attribute__((packed)) packet {
  uint8_t kind;
  uint32_t length;
  uint16_t words[4];
  uint8_t bytes[8];
};
uint32_t load(const void *), relay(const void *, int), copied(const void *), checked(const void *),
    checked_by_helper(const void *), fast(const void *), traced(const void *), sized(const void *, int),
    hash(const void *, const size_t *), unseen(const void *);
void *same(void *), *length_of(struct packet *);

//--- caller.c
#include "packet.h"

void faults(struct packet *p) {
  load(&p->length);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}passed to 'load', which needs 4
  // CHECK: note: in 'load' it is accessed as 'const uint32_t', which needs 4
  // CHECK: note: no fix: the address passes through other functions
  relay(p->bytes, 2);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}passed to 'relay'
  // CHECK: note: 'relay' passes it to 'load'
  *(uint32_t *)same(&p->length) = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}accessed as 'uint32_t'
  // CHECK: note: 'same' returns it
  *(uint32_t *)length_of(p) = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}accessed as 'uint32_t'
  // CHECK: note: 'length_of' returns it
  sized(&p->length, 4);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}passed to 'sized'
  traced(&p->length);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}passed to 'traced'
  hash(p->bytes, 0);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}passed to 'hash'
}

struct __attribute__((packed)) station { uint8_t address[6]; };

void harmless(struct packet *p, struct station *s, uint32_t *aligned) {
  *(uint32_t *)same(aligned) = load(aligned);
  copied(&p->length);
  checked(&p->length);
  checked_by_helper(&p->length);
  fast(&p->length);
  sized(&p->length, 1);
  hash(s->address, 0);
  unseen(&p->length);
}

//--- callee.c
#include "packet.h"

uint32_t load(const void *p) { return *(const uint32_t *)p; }
uint32_t relay(const void *p, int n) { return n > 0 ? relay(p, n - 1) : load(p); }
void *same(void *p) { return p; }
void *length_of(struct packet *p) { return &p->length; }

uint32_t copied(const void *p) {
  uint32_t value;
  memcpy(&value, p, sizeof value);
  return value;
}

uint32_t checked(const void *p) {
  const uint32_t *word = p;
  if ((uintptr_t)p & 3)
    return copied(p);
  return *word;
}

static int is_aligned(const void *p, size_t n) { return (uintptr_t)p % n == 0; }
static int is_word(const void *p) { return is_aligned(p, 4); }

uint32_t checked_by_helper(const void *p) {
  int direct = is_word(p);
  return direct ? load(p) : copied(p);
}

uint32_t fast(const void *p) {
#ifdef STRICT_ALIGNMENT
  return copied(p);
#else
  return *(const uint32_t *)p;
#endif
}

uint32_t traced(const void *p) {
#ifdef TRACE
  trace(p);
#endif
  return *(const uint32_t *)p;
}

uint32_t sized(const void *p, int size) {
  switch (size) {
  case 4:
    return *(const uint32_t *)p;
  default:
    return *(const uint8_t *)p;
  }
}

uint32_t hash(const void *key, const size_t *size) {
  return *size & 3 ? *(const uint8_t *)key : load(key);
}

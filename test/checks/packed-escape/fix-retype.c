// RUN: %check attr-packed-escape
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct __attribute__((packed)) packet {
  uint8_t kind;
  uint32_t length;
  uint16_t words[4];
  uint8_t bytes[8];
};

static void bump(struct packet *p) {
// CHECK-FIXES: typedef uint32_t __attribute__((__aligned__(1))) unaligned_uint32_t;
  uint32_t *length = &p->length;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}stored as
  // CHECK-FIXES: unaligned_uint32_t *length = (unaligned_uint32_t *)&p->length;
  *length += 2;
}

static unsigned sum(const struct packet *p) {
  unsigned total = 0;
  for (const uint16_t *w = p->words; w != p->words + 4; w++)
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'words'
  // CHECK-FIXES: for (const unaligned_uint16_t *w = (const unaligned_uint16_t *)p->words; w
    total += *w;
  return total;
}

static unsigned twice(struct packet *p, struct packet *q) {
  uint16_t *w;
  w = p->words + 1;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'words'
  // CHECK-FIXES: w = (unaligned_uint16_t *)(p->words + 1);
  w[1] = 7;
  w = (uint16_t *)q->bytes;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'bytes'
  // CHECK-FIXES: w = (unaligned_uint16_t *)q->bytes;
  return *w++;
}

int main(void) {
  _Alignas(8) struct packet p = {1, 2, {3, 4, 5, 6}, {7}};
  bump(&p);
  unsigned first = twice(&p, &p);
  printf("%u %u %u\n", p.length, first, sum(&p));
}

int after_label(struct packet *p) {
  __label__ none;
  // CHECK-FIXES: __label__ none;
  // CHECK-FIXES-NEXT: typedef uint32_t
  uint32_t *length = &p->length;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}stored as
  if (*length == 0)
    goto none;
  return 1;
none:
  return 0;
}

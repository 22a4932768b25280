// RUN: %check attr-packed-escape
//--- .attrlint.yaml
byte-helpers: [read32, LOAD32]

//--- main.c
#include <stdint.h>
struct __attribute__((packed)) packet {
  uint8_t kind;
  uint32_t length;
  uint16_t words[4];
  uint8_t bytes[8];
};
uint32_t read32(const uint32_t *), other32(const uint32_t *);
#define LOAD32(p) (*(const uint32_t *)(p))

uint32_t sum(struct packet *p) {
  return read32(&p->length) + LOAD32(p->bytes) +
         other32(&p->length);
         // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}passed to 'other32'
}

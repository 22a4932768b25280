// RUN: %check attr-packed-escape
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct __attribute__((packed)) packet {
  uint8_t kind;
  uint32_t length;
  uint16_t words[4];
  uint8_t bytes[8];
};
struct __attribute__((packed)) outer { uint8_t tag; struct packet inner; };

#define container_of(ptr, type, member) ({ \
  const __typeof__(((type *)0)->member) *at = (ptr); \
  (type *)((char *)at - offsetof(type, member)); })
#define get_unaligned(ptr) ({ \
  const struct __attribute__((packed)) { __typeof__(*(ptr)) x; } *at = (__typeof__(at))(ptr); \
  at->x; })

void use32(uint32_t *);
void use_bytes(uint8_t *);
void use_packet(struct packet *);
void unknown(void *);

uint32_t direct(struct packet *p, int i) {
  p->words[i]++;
  return p->length + *&p->length + *p->words;
}

void copies(struct packet *p, struct outer *o, uint32_t value) {
  memcpy(&value, &p->length, sizeof value);
  memset(p->words, 0, sizeof p->words);
  fwrite(&p->length, 4, 1, stdout);
  unknown(&p->length);
  use_bytes(p->bytes);
  use_bytes(&p->kind);
  use_bytes((uint8_t *)&p->length);
  use_packet(&o->inner);
  *p = o->inner;
}

size_t unevaluated(struct packet *p) {
  __typeof__(use32(&p->length)) *none = 0;
  if (0)
    use32(&p->length);
  return sizeof(*(uint64_t *)&p->length) + _Generic(&p->length, default: 1) + !none;
}

ptrdiff_t arithmetic(struct packet *p, uint32_t *other) {
  printf("%p %p\n", &p->length, (void *)p->words);
  uint32_t *only_compared = &p->length;
  if (other == &p->length || other < only_compared)
    return &p->words[3] - p->words;
  return (char *)&p->length - (char *)p;
}

static uint32_t load_bytes(const uint32_t *at) { return ((const uint8_t *)at)[0] | ((const uint8_t *)at)[1] << 8; }

uint32_t idioms(struct packet *p) {
  return container_of(&p->length, struct packet, length)->kind + get_unaligned(&p->length) + load_bytes(&p->length);
}

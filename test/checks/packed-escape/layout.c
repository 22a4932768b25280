// RUN: %check attr-packed-escape
// RUN: %check attr-packed-escape -- --target=armv7a-none-eabi -ffreestanding
#include <stdint.h>

void use16(uint16_t *);
void use32(uint32_t *);
void use64(uint64_t *);

struct __attribute__((packed)) first { uint32_t head; uint8_t tail; };
struct __attribute__((packed, aligned(4))) round { uint32_t a; uint16_t b; uint32_t c; };
struct __attribute__((packed)) even { uint32_t a, b; };
struct holder { uint32_t id; struct first inner; struct first next; };
struct lone { uint8_t a; uint32_t b __attribute__((packed)); uint32_t c; };
struct __attribute__((packed)) own { uint8_t a; uint32_t b __attribute__((aligned(4))); };
struct plain { uint32_t x; };
struct __attribute__((packed)) nest { uint8_t a; struct plain in; struct plain *out; };

_Alignas(4) struct first placed, odd_table[4];
_Alignas(4) struct even even_table[4];
struct first unplaced;

void bases(struct first *f, struct round *r) {
  use32(&f->head);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'head' at offset 0 of packed 'struct first' has alignment 1, but is passed to 'use32' as 'uint32_t *', which needs 4 [attr-packed-escape]
  // CHECK: note: 'struct first' is packed here
  use32(&unplaced.head);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'head'
  use32(&placed.head);
  use32(&r->a);
  use16(&r->b);
  use32(&r->c);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}offset 6 of packed 'struct round' has alignment 2
}

void tables(int i) {
  use32(&odd_table[0].head);
  use32(&odd_table[1].head);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}has alignment 1
  use32(&odd_table[2].head);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}has alignment 2
  use32(&odd_table[i].head);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}has alignment 1
  use32(&odd_table[4 * i].head);
  use32(&even_table[i].b);
  use32(&(even_table + i)->b);
}

void nesting(struct holder *h, struct lone *l, struct own *o, struct nest *n) {
  use32(&h->inner.head);
  use32(&h->next.head);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'head'
  use32(&l->b);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'b'
  // CHECK: note: 'b' is packed here
  use32(&l->c);
  use32(&o->b);
  use32(&n->in.x);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'x' at offset 1 of packed 'struct nest'
  use32(&n->out->x);
}

#pragma pack(push, 2)
struct two { uint8_t a; uint16_t b; uint32_t c; struct first inner; };
#pragma pack(8)
struct wide { uint8_t a; uint64_t b; uint8_t c; struct first inner; };
#pragma pack(pop)

void pragmas(struct two *t, struct wide *w) {
  use16(&t->b);
  use32(&t->c);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'c' at offset 4 of packed 'struct two' has alignment 2
  // CHECK: note: 'struct two' is packed by #pragma pack(2)
  use64(&w->b);
  use32(&w->inner.head);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'head' at offset 0 of packed 'struct first'
}

void *malloc(__SIZE_TYPE__);

void padded(void) {
  char *block = malloc(sizeof(struct nest) + 3);
  struct nest *good = (struct nest *)(block + 3), *bad = (struct nest *)(block + 2);
  use32(&good->in.x);
  use32(&bad->in.x);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'x'
}

void hardware(void) {
  use32(&((struct even *)0x40001000)->b);
}

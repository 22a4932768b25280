// RUN: %check attr-packed-escape
#include <stdint.h>
#include <stdio.h>

struct __attribute__((packed)) packet {
  uint8_t kind;
  uint32_t length;
  uint16_t words[4];
  uint8_t bytes[8];
};
struct __attribute__((packed)) list { uint8_t count; uint32_t items[]; };
struct __attribute__((packed)) variant { uint8_t tag; union { uint32_t number; float real; }; };
struct view { uint32_t *at; };
#define ONCE(x) (*(volatile __typeof__(x) *)&(x))

void use32(uint32_t *);
void use16(const uint16_t *);
struct packet global;
uint32_t *kept;

uint32_t *initialised = &global.length;
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}stored as 'uint32_t *'
// CHECK: note: no fix: the address outlives this expression
uint32_t *table[] = {0, &global.length};
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}stored as
struct view designated = {.at = &global.length};
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}stored as

uint32_t *returned(struct packet *p) { return &p->length; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}returned as 'uint32_t *'

void stores(struct packet *p, struct view *v, uint32_t **out) {
  static uint32_t *once = &global.length;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}stored as
  kept = &p->length;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}stored as
  v->at = &p->length;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}stored as
  *out = &p->length;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}stored as
  *v = (struct view){&p->length};
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}stored as
  use32(once);
}

void arguments(struct packet *p, struct list *l, struct variant *v, void (*callback)(uint32_t *), int i) {
  use32(&p->length);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}passed to 'use32'
  // CHECK: note: no fix: the callee's body is not in sight
  callback(&p->length);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}passed to a function
  use16(p->words);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'words' at offset 5
  use16(p->words + i);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'words'
  use32(l->items);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'items'
  use32(&l->items[i]);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}an element of member 'items'
  use32(&v->number);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'number' at offset 1
  use32(i ? kept : &p->length);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'length'
  use32((uint32_t *)(void *)&p->length);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'length'
  use32((uint32_t *)(uintptr_t)&p->length);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'length'
}

uint32_t casts(struct packet *p) {
  *(uint16_t *)p->bytes = 1;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}accessed as 'uint16_t'
  // CHECK: note: no fix: this access relies on the pointer's type
  ((uint32_t *)(char *)p->bytes)[1]++;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}accessed as 'uint32_t'
  return ONCE(p->length);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'length'
}

void special(struct packet *p, const char *text) {
  sscanf(text, "%hhu %u", &p->kind, &p->length);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}passed to 'sscanf'
  __atomic_store_n(&p->length, 1, __ATOMIC_SEQ_CST);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'length'
  __sync_fetch_and_add(&p->length, 1);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'length'
}

typedef uint32_t loose32 __attribute__((aligned(1)));
struct relaxed { uint8_t tag; loose32 value; };
struct firm { uint32_t id; loose32 value; };
void use_loose(loose32 *);

void typedefs(struct packet *p, loose32 *given, struct relaxed *r, struct firm *f) {
  use_loose(&p->length);
  loose32 *held = &p->length;
  *held = *given;
  use32(held);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'length'
  use32(given);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: what a 'loose32 *' points at has alignment 1
  use32(&r->value);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: an object of type 'loose32' has alignment 1
  use32(&f->value);
}

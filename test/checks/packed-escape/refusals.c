// RUN: %check attr-packed-escape
#include <stdint.h>

struct __attribute__((packed)) packet {
  uint8_t kind;
  uint32_t length;
  uint16_t words[4];
  uint8_t bytes[8];
};
struct __attribute__((packed)) overlay {
  uint8_t tag;
  union { struct { uint32_t x; } a; struct { uint32_t y; } b; };
  _Atomic uint32_t shared;
};
typedef _Atomic uint32_t counter;

uint32_t *kept;
struct packet table[4];
int current;
void use32(uint32_t *);

static void keep(uint32_t *p) { kept = p; }
static void both(uint32_t *p, struct packet *s) { *p = 1; s->kind = s->length; }
static void overlaid(uint32_t *p, struct overlay *o) { *p = 1; o->tag = o->b.y; }
static void second(uint16_t *p) { p[1] = 0; }
static void set(uint32_t *p, int n) { if (n) *p = n; }
static void step(uint32_t *p) { *p = current++; }
static void clear(uint16_t *p) { *p = 0; }
#define SET(p) set(p, 1)

void calls(struct packet *p, struct overlay *o, int n) {
  keep(&p->length);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'keep'
  // CHECK: note: no fix: the callee may keep or move the pointer here
  second(&p->words[0]);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'second'
  // CHECK: note: no fix: the callee may keep or move the pointer here
  both(&p->length, p);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'both'
  // CHECK: note: no fix: the callee may reach the member here too
  overlaid(&o->a.x, o);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'overlaid'
  // CHECK: note: no fix: the callee may reach the member here too
  set(&p->length, n++);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'set'
  // CHECK: note: no fix: an argument has side effects
  step(&table[current].length);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'step'
  // CHECK: note: no fix: the callee may change which member
  clear(p->words);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'clear'
  // CHECK: note: no fix: the argument is not one whole member
  SET(&p->length);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'set'
  // CHECK: note: no fix: the call is made by a macro
  struct packet fresh;
  set(&fresh.length, n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'set'
  // CHECK: note: no fix: the member may have no value yet
}

void locals(struct packet *p, struct overlay *o, uint32_t *given) {
  uint32_t *passed = &p->length;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}stored as
  // CHECK: note: no fix: 'passed' is passed on here
  use32(passed);
  uint32_t *one = &p->length, value = *one;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}stored as
  // CHECK: note: no fix: 'one' is not declared as a plain 'T *p'
  given = &p->length;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}stored as
  // CHECK: note: no fix: 'given' is shared with other code
  volatile uint32_t *device = &p->length;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}stored as
  // CHECK: note: no fix: a volatile or atomic access
  counter *count = &o->shared;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}stored as
  // CHECK: note: no fix: a volatile or atomic access
  *device = *given = *count = value;
}

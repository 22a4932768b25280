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

static void add(uint32_t *to, uint32_t n) { *to += n; }
static void show(const uint32_t *n) { printf("%u\n", *n); }
static void parse(const uint8_t *from, uint32_t *out) { memcpy(out, from, sizeof *out); }
static void reset(uint32_t *out) { *out = 9; }
static int next(uint16_t *out) {
  if (out == NULL)
    return -1;
  return ++*out % 4;
}

int main(void) {
  _Alignas(8) struct packet p = {1, 2, {0, 1, 2, 3}, {0}};
  const uint8_t wire[4] = {5};
  if (p.kind)
    add(&p.length, 3);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'add'
    // CHECK-FIXES: uint32_t aligned_length = p.length;
    // CHECK-FIXES: add(&aligned_length, 3);
    // CHECK-FIXES: p.length = aligned_length;
  else
    return 1;
  show(&p.length);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'show'
  // CHECK-FIXES: show(&aligned_length);{{[[:space:]]+}}}
  parse(wire, &p.length);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'parse'
  // CHECK-FIXES: parse(wire, &aligned_length);

  int i = 1;
  i = next(&p.words[i]);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'next'
  // CHECK-FIXES: i = __extension__({ uint16_t aligned_words = p.words[i]; int call_result = next(&aligned_words); p.words[i] = aligned_words; call_result; });
  while (next(&p.words[0]))
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'next'
  // CHECK-FIXES: while (__extension__({
    i++;

  _Alignas(8) struct packet fresh;
  reset(&fresh.length);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'reset'
  // CHECK-FIXES: uint32_t aligned_length;
  printf("%d %u %u %u %u\n", i, p.length, p.words[0], p.words[1], fresh.length);
}

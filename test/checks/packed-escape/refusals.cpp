// RUN: %check attr-packed-escape
#include <algorithm>
#include <cstdint>

struct __attribute__((packed)) Packet {
  uint8_t tag;
  uint32_t length;
  enum { Off, On } state;
};

static uint32_t grow(Packet &p) { return ++p.length; }
static uint32_t later(const uint32_t &n, Packet &p) { return grow(p) ? n : 0; }
static uint32_t sum(const uint32_t &a, uint32_t b) { return a + b; }
template <class T> uint32_t deduced(T &n) { return n; }
template <class T> int number(const T &n) { return n; }

uint32_t calls(Packet &p, const Packet &fixed, uint32_t other) {
  const uint32_t &most = std::max(p.length, other);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'max'
  // CHECK: note: no fix: the reference may outlive the call
  later(p.length, p);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'later'
  // CHECK: note: no fix: the callee may change the member here
  sum(p.length, grow(p));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'sum'
  // CHECK: note: no fix: the member may change here
  deduced(fixed.length);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'deduced'
  // CHECK: note: no fix:
  number(p.state);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'number'
  // CHECK: note: no fix: the member's type has no name
  return most;
}

uint32_t locals(Packet &p, const Packet &other) {
  uint32_t &written = p.length;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}bound to
  // CHECK: note: no fix: 'written' is more than read
  written = 1;
  const uint32_t &watched = p.length;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}bound to
  // CHECK: note: no fix: the member may change here
  p = other;
  return watched;
}

__attribute__((weak)) void hook(const uint32_t &) {}
void replaceable(Packet &p) {
  hook(p.length);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'hook'
  // CHECK: note: no fix: the reference may outlive the call
}

struct Early {
  uint32_t value;
  Early(Packet &p) : value(({ uint32_t *n = &p.length; *n; })) {}
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}stored as
  // CHECK: note: no fix: 'n' needs a typedef, which has no place here
};

uint32_t after_pragma(Packet &p) {
#pragma STDC FP_CONTRACT ON
  uint32_t *n = &p.length;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}stored as
  // CHECK: note: no fix: 'n' needs a typedef, which has no place here
  return *n;
}
Packet packet;
Early early(packet);

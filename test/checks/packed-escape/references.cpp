// RUN: %check attr-packed-escape
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <tuple>
#include <vector>

struct Counter {
  uint32_t value;
  void bump() { ++value; }
};
struct Flag {
  uint8_t value;
  void set() { value = 1; }
};
struct __attribute__((packed)) Packet {
  Flag flag;
  uint32_t length;
  uint16_t words[4];
  Counter counter;
  uint8_t bytes[4];

  uint32_t &size() { return length; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}returned as 'uint32_t &'
};
struct Watch {
  Watch(const uint32_t &seen) : seen(seen) {}
  explicit Watch(Packet &p) : seen(p.length) {}
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}bound to 'const uint32_t &'
  const uint32_t &seen;
};

void escapes(Packet &p, uint32_t other, std::vector<uint32_t *> &pointers) {
  std::swap(p.length, other);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}passed to 'swap'
  // CHECK: note: no fix: the callee may change the member
  std::cin >> p.length;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}passed to 'operator>>'
  std::tie(p.length) = std::make_tuple(1U);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}passed to 'tie'
  Watch watch = p.length;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}passed to 'Watch'
  // CHECK: note: no fix: the reference may outlive the call
  p.counter.bump();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}passed to 'bump' as 'this'
  // CHECK: note: no fix: the method may change or keep its object
  for (uint16_t word : p.words)
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}walked by a range-for
  // CHECK: note: no fix: loop over an index
    other += word;
  [&length = p.length] { ++length; }();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}bound to
  std::sort(p.words,
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}passed to 'sort'
            p.words + 4);
            // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}passed to 'sort'
  pointers.push_back(&p.length);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}passed to 'push_back'
  pointers = {&other, &p.length};
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}stored as
  reinterpret_cast<uint32_t &>(p.bytes) = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}accessed as 'uint32_t'
}

typedef uint32_t Loose __attribute__((aligned(1)));
template <class T> T deduced(const T *p) { return *p; }
uint32_t dropped(const Loose *p) { return deduced(p); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}passed to 'deduced'

struct Plain { uint32_t length; };
template <class T> uint32_t *lengthOf(T &t) { return &t.length; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}of packed '{{.*}}Packet'
// CHECK: note: no fix: this template may serve types that are not packed
bool both(Packet &a, Plain &b) { return lengthOf(a) == lengthOf(b); }

void wide(const uint64_t &);
template <class A, class B> bool same(const A &a, const B &b) { return a == b; }

void silent(Packet &p, Packet &q, uint32_t *other) {
  wide(p.length);
  const uint32_t &sum = p.length + 1;
  std::cout << p.length << &p.length << sum << same(&p.length, other);
  p.flag.set();
  for (uint8_t &byte : p.bytes)
    byte = 0;
  Counter copy = p.counter;
  q.counter = copy;
  p = q;
  [&] { ++p.length; }();
  [length = p.length] { return length; }();
  auto &[flag, length, words, counter, bytes] = p;
  length = words[1];
}

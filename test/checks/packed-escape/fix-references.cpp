// RUN: %check attr-packed-escape
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <vector>

namespace wire {
struct __attribute__((packed)) Packet {
  enum Kind { Data, Ack };
  uint8_t tag;
  uint32_t length, limit;
  Kind kind;
  uint16_t words[2];
};
} // namespace wire

struct Size {
  Size(const uint32_t &n) : n(n) {}
  uint32_t n;
};
static void advance(wire::Packet::Kind *kind) { *kind = wire::Packet::Ack; }

static uint32_t copied(wire::Packet &p) {
  p.length = 5;
  const auto &length = p.length;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}bound to
  // CHECK-FIXES: const auto length = p.length;
  return length * length;
}

static unsigned retyped(const wire::Packet &p) {
  auto *w = p.words;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'words'
  // CHECK-FIXES: const unaligned_uint16_t *w = static_cast<const unaligned_uint16_t *>(p.words);
  return w[0] + w[1];
}

int main() {
  alignas(8) wire::Packet p{1, 2, 3, wire::Packet::Data, {4, 5}};
  uint32_t most = std::max(p.length,
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'length'
  // CHECK-FIXES: std::max(static_cast<uint32_t>(p.length),
                           p.limit);
                           // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'limit'
                           // CHECK-FIXES: static_cast<uint32_t>(p.limit));
  std::vector<uint32_t> sizes;
  sizes.push_back(p.length);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'push_back'
  // CHECK-FIXES: sizes.push_back(static_cast<uint32_t>(p.length));
  advance(&p.kind);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'advance'
  // CHECK-FIXES: wire::Packet::Kind aligned_kind = p.kind;
  std::vector<int> kinds;
  kinds.emplace_back(p.kind);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'emplace_back'
  // CHECK-FIXES: kinds.emplace_back(static_cast<wire::Packet::Kind>(p.kind));
  Size size = p.limit;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'Size'
  // CHECK-FIXES: Size size = static_cast<uint32_t>(p.limit);
  std::printf("%u %u %d %u %u %u\n", most, sizes[0], kinds[0], size.n, copied(p), retyped(p));
}

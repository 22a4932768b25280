// RUN: %check attr-inline-linkage
#define ALWAYS __attribute__((always_inline))

namespace {
ALWAYS int hidden() { return 1; }
// CHECK: [[@LINE-1]]:12: warning: 'hidden' is always_inline but not inline
// CHECK-FIXES: {{^}}inline ALWAYS int hidden()
}
template <class T> ALWAYS T same(T x) { return x; }
// CHECK: [[@LINE-1]]:29: warning: 'same' is always_inline but not inline
// CHECK-FIXES: {{^}}template <class T> inline ALWAYS T same(T x)

struct Pin {
  ALWAYS Pin() = default;
  ALWAYS int inside() { return 1; }
  ALWAYS int outside();
  template <class T> ALWAYS T member(T x) { return x; }
  friend ALWAYS int befriended(Pin) { return 1; }
};
inline int Pin::outside() { return 1; }
ALWAYS constexpr int constant() { return 1; }
template <int N> inline ALWAYS int sum() {
  if constexpr (N == 0) return 0;
  else return N + sum<N - 1>();
}
inline int ordinary() { return 1; }

int main() {
  Pin pin;
  auto lambda = []() ALWAYS { return 1; };
  return hidden() + same(1) + pin.inside() + pin.outside() + pin.member(1) + befriended(pin) + constant() +
         sum<3>() + lambda() + ordinary() == 0;
}

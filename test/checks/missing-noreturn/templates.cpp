// RUN: %check attr-missing-noreturn -- -std=gnu++20
#include <coroutine>

template <class T> void raise(T value) { throw value; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'raise' never returns
// CHECK-FIXES: {{^}}template <class T> {{\[\[}}noreturn]] void raise(

void calls_raise() { raise(1); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'calls_raise' never returns
// CHECK-FIXES: {{^}}{{\[\[}}noreturn]] void calls_raise()

template <class T> struct Slot {
  void empty();
  // CHECK-FIXES: {{^}}  {{\[\[}}noreturn]] void empty();
};
template <class T> void Slot<T>::empty() { throw 1; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'Slot::empty' never returns

template <bool Strict> void depends() { if constexpr (Strict) throw 1; }
void calls_depends() { depends<true>(); }

template <class T> void delegates() { T::stop(); }
struct Stopper { [[noreturn]] static void stop(); };

template <class T> void fallback(T) { throw 1; }
template <> void fallback(int) {}

template <class T> struct Codec { static void run() { throw 1; } };
template <> struct Codec<int> { static void run() {} };

template <class T> void only_char(T) {}
template <> void only_char(char) { throw 1; }

struct Task {
  struct promise_type {
    Task get_return_object() { return {}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void unhandled_exception() {}
    void return_void() {}
  };
};
Task ticker() { for (;;) co_await std::suspend_always(); }
void starts_ticker() { ticker(); }

void run(int n) {
  switch (n) {
  case 0: Slot<int>().empty(); break;
  case 1: delegates<Stopper>(); break;
  case 2: fallback(1.0); break;
  case 3: Codec<char>::run(); break;
  case 4: only_char('c'); break;
  }
}

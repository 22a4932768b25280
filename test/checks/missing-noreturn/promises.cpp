// RUN: %check attr-missing-noreturn
#include <cstdlib>
#include <functional>
#include <iostream>

[[noreturn]] void only_prints() { std::cerr << "lost" << std::endl; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'only_prints' is declared noreturn, but can return

template <class T> [[noreturn]] void if_set(T flag) { if (flag) throw 1; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'if_set' is declared noreturn, but can return
template <class T> [[noreturn]] void delegates(T policy) { policy.stop(); }

[[noreturn]] void swallows() {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'swallows' is declared noreturn, but can return
  try {
    throw 1;
  } catch (int) {
  }
}

[[noreturn]] void cannot_catch() {
  try {
    std::abort();
  } catch (...) {
  }
}

struct Policy {
  virtual void stop() {}
};
[[noreturn]] void by_override(Policy &policy) { policy.stop(); }
[[noreturn]] void by_function(std::function<void()> &stop) { stop(); }

void run(int n) {
  if (n == 1)
    if_set(n);
  if (n == 2)
    delegates(Policy());
}

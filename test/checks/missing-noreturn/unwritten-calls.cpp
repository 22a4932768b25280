// Each handler is reached through a call that no statement shows.
// RUN: %check attr-missing-noreturn
#include <cstdlib>
int next();
void take(int = next()) noexcept;
struct Range {
  int *begin();
  int *end() noexcept;
};

void in_while() { try { while (int n = next()) (void)n; std::abort(); } catch (...) {} }
void in_for() { try { for (; int n = next();) (void)n; std::abort(); } catch (...) {} }
void in_switch() { try { switch (int n = next()) { default: std::abort(); } } catch (...) {} }
void in_range(Range &all) { try { for (int n : all) (void)n; std::abort(); } catch (...) {} }
void in_default() { try { take(); std::abort(); } catch (...) {} }

void after_range(Range &all) { for (int n : all) (void)n; std::abort(); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'after_range' never returns
// CHECK-FIXES: noreturn]] void after_range(

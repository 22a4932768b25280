// RUN: %check attr-missing-noreturn
#include <cstdlib>
void may_throw();
void cannot_throw() noexcept;

void throws() { throw 1; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'throws' never returns
// CHECK: note: 'throws' throws
// CHECK-FIXES: {{^}}{{\[\[}}noreturn]] void throws()

void rethrows() {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'rethrows' never returns
  // CHECK-FIXES: {{^}}{{\[\[}}noreturn]] void rethrows()
  try {
    may_throw();
    std::abort();
  } catch (...) {
    throw;
  }
}

void swallows() {
  try {
    may_throw();
    std::abort();
  } catch (...) {
  }
}

void dead_handler() {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'dead_handler' never returns
  // CHECK: note: no fix: compilers take the handlers to be reachable
  // CHECK-FIXES: {{^}}void dead_handler()
  try {
    cannot_throw();
    std::abort();
  } catch (...) {
  }
}

struct Fatal {
  [[noreturn]] ~Fatal();
  Fatal &operator<<(int);
};
void by_temporary() { Fatal() << 1; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'by_temporary' never returns
// CHECK: note: 'by_temporary' calls '~Fatal'
// CHECK-FIXES: {{^}}{{\[\[}}noreturn]] void by_temporary()

Fatal make() { return Fatal(); }
void keeps_result() { new Fatal(make()); }

struct Parser {
  void fail() const;
  // CHECK-FIXES: {{^}}  {{\[\[}}noreturn]] void fail() const;
  __attribute__((cold)) static void crash() { std::abort(); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Parser::crash' never returns
  // CHECK-FIXES: {{^}}  {{\[\[}}noreturn]] __attribute__((cold)) static void crash()
  virtual void unsupported() { throw 1; }
  void calls_virtual() { unsupported(); }
  Parser() { throw 1; }
};
void Parser::fail() const { throw 2; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'Parser::fail' never returns
// CHECK-FIXES: {{^}}void Parser::fail() const

#define C_API extern "C"
C_API void from_c() { std::abort(); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'from_c' never returns
// CHECK-FIXES: {{^}}C_API {{\[\[}}noreturn]] void from_c()

__attribute__((cold)) void cold() { throw 1; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'cold' never returns
// CHECK-FIXES: {{^}}{{\[\[}}noreturn]] __attribute__((cold)) void cold()

void holds_lambda(int n) {
  auto stop = [] { throw 1; };
  if (n)
    stop();
}

class Box {
  friend void burst();
};
void burst() { throw 1; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'burst' never returns
// CHECK: note: no fix: the first declaration is a friend declaration

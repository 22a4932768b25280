// RUN: %check attr-field-order -- -std=c++20
#include <cstdio>
#include <string>
#include <vector>

struct Base { virtual ~Base() = default; int id = 1; };
// CHECK: warning: 'Derived' takes 32 bytes, and would take 24
// CHECK-NEXT: note: the order is: on, count
// CHECK-FIXES: struct Derived : Base { bool on = true; long count = 2; };
struct Derived : Base { long count = 2; bool on = true; };
long count(Base *base) { return reinterpret_cast<Derived *>(base)->count; }

// CHECK: warning: 'Session'
class Session {
public:
  Session(const char *name, short port) : open(true), name(name), port(port) {}
  // CHECK-FIXES: : open(true), port(port), name(name) {}
  Session(const std::string &text) : open(true), name(text), port(text.size()) {}
  // CHECK-FIXES: : open(true), port(text.size()), name(text) {}
  void show() const { std::printf("%d %s %d\n", open, name.c_str(), port); }

private:
  bool open;
  std::string name;
  void helper();
  short port;
};

struct Tag { int tag; };
// CHECK: warning: 'Options'
struct Options : Tag { bool verbose = false; double timeout = 1.5; short retries = 3; };
// CHECK: warning: 'Point'
struct Point { char x; long y; char z; };

// CHECK: warning: 'Handle<
template <class T> struct Handle {
  Handle(T *object) : owned(true), object(object), age(4) {}
  // CHECK-FIXES: : owned(true), age(4), object(object) {}
  bool owned;
  T *object;
  int age;
};

static void show(const Options &o) {
  std::printf("%d %d %g %d\n", o.tag, o.verbose, o.timeout, o.retries);
}

int main() {
  Session("s", 80).show();
  show({{1}, true, 2.5, 7});
  // CHECK-FIXES: show({{[{][{]}}1}, true, 7, 2.5});
  show({{2}, true, 2.5});
  // CHECK-FIXES: show({{[{][{]}}2}, true, 3, 2.5});
  Point named{.x = 1, .y = 2, .z = 3};
  // CHECK-FIXES: named{.x = 1, .z = 3, .y = 2};
  Point round(4, 5, 6);
  // CHECK-FIXES: round(4, 6, 5);
  std::vector<Point> all{named, round, {7, 8, 9}};
  all.push_back(named);
  for (const auto &[x, y, z] : all)
    // CHECK-FIXES: for (const auto &[x, z, y] : all)
    std::printf("%d %ld %d\n", x, y, z);
  int n = 0;
  char shift = 1;
  auto closure = [shift, &n, other = shift] { return n + shift + other; };
  std::printf("%d %d %ld\n", Handle<int>(&n).age, closure(), Derived().count);
}

// RUN: %check attr-no-effect --unsafe
struct Counter {
  Counter();
  int value;
};
struct __attribute__((packed)) Message {
  char kind;
  Counter counter;
  // CHECK: :[[@LINE-1]]:11: warning: 'packed' skips 'counter', since 'Counter' is not POD: 'Message' keeps 3 bytes of padding
};

struct [[packed]] Bare { char c; int i; };
// CHECK: :[[@LINE-1]]:10: warning: unknown attribute 'packed' is ignored; did you mean 'gnu::packed'?
// CHECK-FIXES: struct {{\[\[}}gnu::packed]] Bare
[[nodiscrad]] int count();
// CHECK: :[[@LINE-1]]:3: warning: unknown attribute 'nodiscrad' is ignored; did you mean 'nodiscard'?

typedef struct { char c; int i; } Late [[gnu::packed]];
// CHECK: :[[@LINE-1]]:47: warning: 'packed' has no effect after the declared name
// CHECK-FIXES: typedef struct {{\[\[}}gnu::packed]] { char c; int i; } Late;

struct Undefined { char c; int i; } __packed;
// CHECK: :[[@LINE-1]]:37: warning: '__packed' is not a macro here

template <typename T> struct Floor { T value __attribute__((aligned(2))); };
Floor<long> floor_of_long;
template <typename T> struct __attribute__((packed)) Loose { char c; T value; };
Loose<int> loose;
struct [[using gnu: packed, may_alias]] Listed { char c; int i; };
[[vendor::pakced]] int other_scope;
struct __attribute__((packed)) Snug { Counter counter; int i; };

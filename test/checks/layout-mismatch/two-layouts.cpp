// RUN: %check attr-layout-mismatch
//--- box.h
template <typename T> struct Box {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Box<int>' has one layout in a.cpp, and another in b.cpp
#ifdef CHECKED
  virtual ~Box() = default;
#endif
  T value;
};
// CHECK: note: (vptr) | 8 bytes at 0 | absent
//--- a.cpp
#define CHECKED
#include "box.h"
int a(Box<int> &b, Box<char> &c) { return b.value + c.value; }
//--- b.cpp
#include "box.h"
int b(Box<int> &b, Box<long> &c) { return b.value + c.value; }

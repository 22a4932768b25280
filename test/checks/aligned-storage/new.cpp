// RUN: %check attr-aligned-storage
#include <memory>

struct alignas(64) Line { int value; };
struct alignas(64) Own {
  static void *operator new(size_t);
  static void operator delete(void *);
};

void faults(Line *&out) {
  out = new (::operator new(64)) Line;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the block from 'operator new' has alignment 16
  out = new (new char[64]) Line;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the block from 'new' has alignment 16
}

void silent(Line *&out) {
  out = new Line;
  std::make_shared<Line>();
  out = new (::operator new(64, std::align_val_t(64))) Line;
  static char buffer[128];
  void *at = buffer;
  size_t space = sizeof buffer;
  if (std::align(64, 64, at, space))
    out = new (at) Line;
}

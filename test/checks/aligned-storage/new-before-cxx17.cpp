// RUN: %check attr-aligned-storage -- -std=gnu++14
#include <memory>

struct alignas(64) Line { int value; };
struct alignas(64) Own {
  static void *operator new(size_t);
  static void operator delete(void *);
};

void faults(Line *&out) {
  out = new Line;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'operator new' has alignment 16, but holds 'Line', which needs 64
  // CHECK: note: no fix: compile as C++17
  out = new Line[4];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'Line'
  std::make_shared<Line>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'Line'
  std::make_unique<Line>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'Line'
  std::make_shared<Own>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'Own'
}

void silent(Own *&own, Line **&table) {
  own = new Own;
  std::make_unique<Own>();
  table = new Line *[4];
}

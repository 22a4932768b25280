// RUN: %check attr-aligned-storage --unsafe
#include <cstdio>
#include <new>

struct alignas(64) Line { int value = 7; };

template <class T> class Box {
public:
  T *create() { return new (storage) T; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the byte buffer 'storage'

private:
  bool used = false;
  unsigned char storage[sizeof(T)];
  // CHECK-FIXES: alignas(T) unsigned char storage[sizeof(T)];
};

int main() {
  static char arena[sizeof(Line)];
  // CHECK-FIXES: alignas(Line) static char arena[sizeof(Line)];
  Line *line = new (arena) Line;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'arena'
  Box<Line> box;
  std::printf("%d\n", line->value + box.create()->value);
}

// RUN: %check attr-aligned-argument
#include <memory>
#include <new>

void *allocate(size_t n) {
  return ::operator new(n, std::align_val_t(24));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: alignment 24 for 'std::align_val_t'
}

int *create() {
  return new (std::align_val_t{12}) int;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}12 for 'std::align_val_t'
}

template <class T> void *carve(void *&at, size_t &space) {
  return std::align(sizeof(T), 64, at, space);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}12 for 'align'
}

struct Arena {
  void *take(size_t size, size_t alignment) { return std::align(alignment, size, at, space); }
  void *at;
  size_t space;
};

void use(Arena &arena) {
  carve<int[4]>(arena.at, arena.space);
  carve<int[3]>(arena.at, arena.space);
  arena.take(24, 8);
  arena.take(8, 24);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}24 for 'align'
  // CHECK: note: 'Arena::take' passes it to 'align'
}

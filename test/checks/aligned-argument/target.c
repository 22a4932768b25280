// RUN: %check attr-aligned-argument --errors -- --target=armv7a-none-eabi -ffreestanding
struct link { void *next, *previous; int key, value, hash, flags; };
struct pair { void *first; int second, third; };

_Alignas(sizeof(struct pair)) char slot[12];
// CHECK: :[[@LINE-1]]:{{.*}} warning: alignment 12 is not a power of two

int posix_memalign(void **, __SIZE_TYPE__, __SIZE_TYPE__);
int enough(void **p) { return posix_memalign(p, 4, sizeof(struct link)); }

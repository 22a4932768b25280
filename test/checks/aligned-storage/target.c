// RUN: %check attr-aligned-storage -- --target=thumbv7m-none-eabi -ffreestanding
void *malloc(__SIZE_TYPE__);
struct __attribute__((aligned(16))) descriptor { int words[4]; };

struct descriptor *create(void) { return malloc(16); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}has alignment 8
long long *ordinary(void) { return malloc(8); }

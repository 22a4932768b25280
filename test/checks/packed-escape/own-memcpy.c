// RUN: %check attr-packed-escape -- -ffreestanding
#include <stddef.h>
#include <stdint.h>
struct __attribute__((packed)) frame { uint8_t kind; uint32_t word; };

static void copy_word(void *to, const void *from) { *(uint32_t *)to = *(const uint32_t *)from; }
static void clear_word(void *to) { *(uint32_t *)to = 0; }
static size_t load(const void *from) { return *(const uint32_t *)from; }
static void *memcpy(void *to, const void *from, size_t size) {
  if (size == 4)
    copy_word(to, from);
  return to;
}
#define bzero(to, size) ((size) == 4 ? clear_word(to) : (void)0)

void use(struct frame *f, uint32_t value) {
  memcpy(&f->word, &value, 4);
  bzero(&f->word, 4);
  bzero(&value, load(&f->word));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}passed to 'load'
}

#include <stddef.h>
struct __attribute__((packed)) frame { char kind; size_t length; };
size_t *length_of(struct frame *f) { return &f->length; }

// RUN: %check attr-aligned-storage
struct __attribute__((aligned(64))) line { int value; };
void keep(struct line *);
char shared[64];
struct device { int id; char scratch[64]; };

void refused(struct device *device) {
  keep((struct line *)shared);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the byte buffer 'shared' has alignment 1
  // CHECK: note: no fix: other code may depend on where this buffer lies
  keep((struct line *)device->scratch);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'scratch'
  // CHECK: note: no fix: other code may depend
  static char shifted[128], sibling[64];
  keep((struct line *)(shifted + 8));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'shifted'
  // CHECK: note: no fix: the offset into the buffer is misaligned too
  keep((struct line *)sibling);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'sibling'
  // CHECK: note: no fix: this declaration serves more than one buffer
}

typedef int vector __attribute__((vector_size(16)));
typedef int loose_vector __attribute__((vector_size(16), aligned(1)));
void load_unaligned(const loose_vector *);

void silent(int i) {
  static _Alignas(64) char aligned[256];
  keep((struct line *)(aligned + 64 * i));
  static union { char bytes[64]; struct line force; } forced;
  keep((struct line *)forced.bytes);
  static char text[64];
  const vector *lanes = (const vector *)text;
  for (; i; i--, lanes++)
    load_unaligned(lanes + 1);
}

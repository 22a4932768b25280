// RUN: %check attr-aligned-storage
struct __attribute__((aligned(64))) line { int value; };

struct __attribute__((packed)) squeezed {
  char tag;
  struct line inner;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'inner' at offset 1 of packed 'struct squeezed' has alignment 1, but needs 64
  // CHECK: note: no fix: aligning it would change the record's layout
};

#pragma pack(push, 4)
struct capped {
  char tag;
  _Alignas(16) int value;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'value' at offset 4
};
#pragma pack(pop)

struct __attribute__((packed)) honoured {
  char tag;
  struct line inner __attribute__((aligned(64)));
  long ordinary;
  struct line *pointer;
};

struct __attribute__((packed)) unaligned_line { struct line value; };

typedef struct { int value; } unpadded __attribute__((aligned(16)));
int first(unpadded *p) { return p[0].value; }
int any(unpadded *p, int i) { return p[i].value; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'unpadded' needs alignment 16 but has size 4

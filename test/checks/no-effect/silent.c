// RUN: %check attr-no-effect --unsafe
#include <stdint.h>
#include <time.h>
#define PACKED __attribute__((packed))

struct PACKED head { char c; int i; };
typedef struct { char c; int i; } PACKED tail;
struct fields { char c; int i PACKED; PACKED long l; };
enum PACKED small { ONE };
typedef struct PACKED { char c; int i; } twice PACKED;
typedef struct { char c[3]; } bytes PACKED;
char first(void *p) { return *(PACKED char *)p; }
void local(void) { struct PACKED { char c; int i; } v; }

typedef uint32_t loose __attribute__((aligned(1)));
struct lowered { char c; uint64_t v __attribute__((packed, aligned(2))); };
struct PACKED __attribute__((aligned(2))) both { char c; int i; };
struct floors {
  void *p __attribute__((aligned(4)));
  uint64_t v __attribute__((aligned(sizeof(int))));
};
struct tagged { struct tagged *next; uint64_t v; } __attribute__((aligned(4)));
__attribute__((aligned(16))) struct { int i; } object;

#pragma pack(push, 1)
struct __attribute__((aligned(8))) lucky { long l __attribute__((aligned(8))); };
#pragma pack(pop)

struct holes { char c; int i; };
struct PACKED known { char c; struct holes h; };
_Static_assert(sizeof(struct known) == 9, "");
struct PACKED fine {
  char c;
  struct { uint32_t a : 3, b : 2; } bits;
  union { char c; int i; } either;
  union { char raw[12]; struct holes shorter; } address;
  struct tm library;
};

struct { char c; int i; } packed, __packed;
int use(void) { return __packed.i; }
struct PACKED_ { char c; int i; };
struct PACKED_ *named;
typedef struct HEADER_PACKED { char c; int i; } header;

__attribute__((noipa, externally_visible, no_reorder)) void gcc_only(void) {}
int vendor __attribute__((user, noload, randomize_layout));

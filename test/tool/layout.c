// RUN: cd %S
// RUN: attrlint layout struct job layout.c -- --target=x86_64-linux-gnu | FileCheck %s --check-prefix=JOB
// RUN: attrlint layout job_t layout.c -- --target=x86_64-linux-gnu | FileCheck %s --check-prefix=JOB
// RUN: attrlint layout wire --cache-line=4 layout.c -- --target=thumbv7m-none-eabi | FileCheck %s --check-prefix=WIRE
// RUN: attrlint layout layout.c -- --target=x86_64-linux-gnu 2>&1 | FileCheck %s --check-prefix=RANK
// RUN: attrlint layout --format=json wire small layout.c -- --target=x86_64-linux-gnu | FileCheck %s --check-prefix=JSON

typedef struct job {
  char state;
  long (*run)(void);
  unsigned urgent : 1, tries : 3;
  union { short id; char tag[3]; } key;
  char text[100];
  long *next;
  char done;
} job_t;
// JOB:      struct job { /* layout.c:8, x86_64-linux-gnu */
// JOB-NEXT:   char state; /* a 0 1 */
// JOB-NEXT:   /* XXX 7 bytes hole */
// JOB-NEXT:   long (*run)(void); /* b 8 8 */
// JOB-NEXT:   unsigned int urgent:1; /* c 16:0 1b */
// JOB-NEXT:   unsigned int tries:3; /* d 16:1 3b */
// JOB-NEXT:   /* XXX 1 byte and 4 bits hole */
// JOB-NEXT:   union {
// JOB-NEXT:     short id; /* 18 2 */
// JOB-NEXT:     char tag[3]; /* 18 3 */
// JOB-NEXT:     /* XXX 1 byte padding */
// JOB-NEXT:   } key; /* e 18 4 */
// JOB:        /* --- cacheline 2 boundary (128 bytes) --- */
// JOB:        /* XXX 7 bytes padding */
// JOB:        /* size: 144, alignment: 8, cachelines: 3, members: 8 */
// JOB:      offset now: 144 bytes best: 128 bytes
// JOB-NEXT:   0 a....... bbbbbbbb
// JOB-NEXT:  16 #.eeeeff ffffffff
// JOB:      best order saves 16 bytes: state,

typedef struct __attribute__((packed)) { char kind; int value; short crc; } wire;
// WIRE:      wire { /* layout.c:{{.*}}, armv7m-none-eabi */
// WIRE:        int value; /* b 1 4 */ /* under-aligned: has 1, needs 4 */
// WIRE-NEXT:   /* --- cacheline 1 boundary (4 bytes) was 1 byte ago --- */
// WIRE:      0 abbbbcc
// WIRE-NOT:  best

struct small { char a; int b; char c; };
struct small table[10][3];
struct small table[10][3];
extern struct small elsewhere[100];
void count(void) { static struct small one; struct small automatic; }
// RANK:      saved size best statics holes record defined at
// RANK-NEXT:   124   12    8      31     1 struct small layout.c:
// RANK-NEXT:    16  144  128       0     3 struct job layout.c:8
// RANK-NEXT: attrlint: 2 of 3 records can shrink

// JSON:      "name": "wire",
// JSON:      "alignment": 1,
// JSON:      "size": 7,
// JSON:      "name": "value",
// JSON-NEXT: "type": "int",
// JSON-NEXT: "offset": 1,
// JSON-NEXT: "size": 4,
// JSON-NEXT: "alignment": 4,
// JSON-NEXT: "under_aligned": 1
// JSON:      "best": null
// JSON:      "name": "struct small",
// JSON:      "best": {
// JSON-NEXT: "size": 8,

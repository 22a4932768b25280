// The project's own GCC confirms every number.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %database "gcc -c %s"
// RUN: attrlint layout --format=json | %python %S/Inputs/assert_layouts.py %s -- gcc | FileCheck %s
// RUN: %database "arm-none-eabi-gcc -mcpu=cortex-m0plus -mthumb -c %s"
// RUN: attrlint layout --format=json \
// RUN:   | %python %S/Inputs/assert_layouts.py %s -- arm-none-eabi-gcc -mcpu=cortex-m0plus -mthumb | FileCheck %s
// CHECK: {{[1-9][0-9]}} assertions and 4 bit-fields hold

enum mode { OFF, ON };
struct __attribute__((packed)) command { enum mode mode; unsigned value; short crc; };
typedef struct { char c; long double wide; void *p; long long ll; } scalars;
struct flags { char c; unsigned a : 3, b : 30; unsigned : 0; unsigned char d : 1; long long e : 40; };
struct nested {
  char kind;
  union { short s; struct { char x; int y; }; };
  struct { char c; double d; } named;
  struct command list[3];
  int rest[];
};
#pragma pack(push, 2)
struct narrow { char c; long l; };
#pragma pack(pop)
union either { char bytes[5]; int i; };
typedef struct { char c; } raised __attribute__((aligned(8)));

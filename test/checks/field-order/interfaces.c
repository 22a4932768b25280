// Structs whose layout is another party's, though no object shows it.
// RUN: %check attr-field-order
#include <stddef.h>
#include <sys/ioctl.h>

struct request { char kind; long value; char flags; };
unsigned long number(void) { return _IOR('x', 1, struct request); }

struct mirror { char kind; long value; char flags; };
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'struct mirror' takes
const size_t offsets[] = {offsetof(struct mirror, value), offsetof(struct mirror, flags)};
// CHECK: note: no fix: only its offsets are used

struct own { char kind; long value; char flags; };
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'struct own' takes
// CHECK-FIXES: struct own { char kind; char flags; long value; };
long value(struct own *o) { return o->value + offsetof(struct own, flags) + (sizeof *o << 3); }

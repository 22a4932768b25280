// RUN: %check attr-reserved-spelling -- -isystem system
//--- frame.h
struct __attribute__((packed, aligned(2))) frame { char packed; };
// CHECK: [[@LINE-1]]:23: warning: an includer's macro named 'packed' would capture this attribute; write '__packed__'
// CHECK: [[@LINE-2]]:31: warning: {{.*}} 'aligned'
// CHECK-FIXES: struct __attribute__((__packed__, __aligned__(2))) frame { char packed; };
#define PRINTF_LIKE(f, a) \
  __attribute__((format(printf, f, a)))
// CHECK: [[@LINE-1]]:18: warning: {{.*}} 'format'
// CHECK-FIXES: __attribute__((__format__(__printf__, f, a)))
#ifdef __cplusplus
[[nodiscard, gnu::cold]] int check();
// CHECK: [[@LINE-1]]:19: warning: {{.*}} 'cold'
// CHECK-FIXES: nodiscard, gnu::__cold__
#endif
#define noinline __attribute__((noinline))
// CHECK: [[@LINE-1]]:33: warning: {{.*}} 'noinline'
// CHECK-FIXES: #define noinline __attribute__((__noinline__))
#define ATTRIBUTE(weak) __attribute__((weak))
void rare(void) ATTRIBUTE(cold);
// CHECK: [[@LINE-1]]:27: warning: {{.*}} 'cold'
// CHECK-NEXT: note: unsafe fix
// CHECK-FIXES: ATTRIBUTE(cold);
#define TWICE __attribute__((unused))
// CHECK: [[@LINE-1]]:30: warning: {{.*}} 'unused'
// CHECK-NEXT: note: {{.*}}'TWICE' has a second definition
// CHECK-FIXES: #define TWICE __attribute__((unused))

// __attribute__((packed))
#define TEXT "__attribute__((packed))"
#define PASTED(kind) __attribute__((no##kind))
#define CHOICE __pure__
int pure(void) __attribute__((CHOICE));
int constant(void) __attribute__((const));
//--- main.c
#include "frame.h"
#include "part.c"
#include <vendor.h>
#define TWICE __attribute__((unused))
struct __attribute__((packed)) own { int a; };
//--- part.c
struct __attribute__((packed)) part { int a; };
//--- system/vendor.h
struct __attribute__((packed)) theirs { int a; };

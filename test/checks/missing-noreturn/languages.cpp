// Headers that both C and C++ read, and the first declaration in C++.
// RUN: %check attr-missing-noreturn
//--- a.cpp
void redeclared();
// CHECK-FIXES: {{^}}{{\[\[}}noreturn]] void redeclared();
#include "cxx.h"
//--- b.cpp
#include "cxx.h"
#include "inline.h"
#include "portable.h"
#include "shared.h"

void redeclared() { throw 1; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'redeclared' never returns
void shared() { throw 1; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'shared' never returns
void addressed() { throw 1; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'addressed' never returns
// CHECK: note: no fix: the GNU attribute would change the type of the function's address
void portable() { throw 1; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'portable' never returns

auto pointer = &addressed;
void run(int n) {
  if (n == 1)
    addressed();
  if (n == 2)
    trap();
}
//--- c.c
#include "inline.h"
#include "portable.h"
#include "shared.h"
void use(int n) {
  if (n == 1)
    shared();
  if (n == 2)
    portable();
}
//--- cxx.h
void redeclared();
// CHECK-FIXES: {{^}}{{\[\[}}noreturn]] void redeclared();
//--- inline.h
static inline void trap(void) { __builtin_trap(); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'trap' never returns
// CHECK-FIXES: {{^}}__attribute__((__noreturn__)) static inline void trap(
//--- shared.h
#ifdef __cplusplus
extern "C" {
#endif
void shared(void);
// CHECK-FIXES: {{^}}__attribute__((__noreturn__)) void shared(void);
void addressed(void);
// CHECK-FIXES: {{^}}void addressed(void);
#ifdef __cplusplus
}
#endif
//--- portable.h
#ifdef __cplusplus
#define NORETURN [[noreturn]]
extern "C" {
#else
#define NORETURN _Noreturn
#endif
void portable(void);
// CHECK-FIXES: {{^}}NORETURN void portable(void);
#ifdef __cplusplus
}
#endif

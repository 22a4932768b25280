// Where the attribute goes, and how it is spelt.
// RUN: %check attr-missing-noreturn
//--- a.c
#include "compiler.h"
#include "late.h"
#include "own.h"
#include "vendor.h"
#include <stdlib.h>

void own(void) { abort(); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'own' never returns
void late(void) { abort(); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'late' never returns
void vendor_hook(void) { abort(); }
void via_vendor(void) { vendor_halt(); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'via_vendor' never returns
// CHECK: note: 'vendor_halt' calls '__builtin_trap'
// CHECK: note: no fix: 'vendor_halt' cannot be marked
//--- b.c
#include <stdlib.h>
#include <stdnoreturn.h>

void captured(void) { abort(); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'captured' never returns
// CHECK-FIXES: {{^}}__attribute__((__noreturn__)) void captured(

#define ACTION(name) void on_##name(void)
ACTION(quit) { exit(0); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'on_quit' never returns
// CHECK-FIXES: {{^}}__attribute__((__noreturn__)) ACTION(quit)

#define RESULT(type) type
RESULT(void) typed(void) { exit(0); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'typed' never returns
// CHECK-FIXES: {{^}}__attribute__((__noreturn__)) RESULT(void) typed(

#define DECLARE(name) void name(void);
#define ALL(X) X(listed) X(other)
ALL(DECLARE)
void listed(void) { abort(); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'listed' never returns
// CHECK: note: no fix: this declaration is made inside a macro

void first(void), second(void);
void first(void) { abort(); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'first' never returns
// CHECK: note: no fix: this declaration names several things

static void forward(void);
// CHECK-FIXES: {{^}}__attribute__((__noreturn__)) static void forward(void);
void early(void) { forward(); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'early' never returns
noreturn static void forward(void) { abort(); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'forward' is noreturn, but the declaration that callers see does not say so
//--- compiler.h
#pragma once
#define NO_RETURN __attribute__((noreturn))
//--- late.h
// This header does not include the macro, so other includers may lack it.
void late(void);
// CHECK-FIXES: {{^}}__attribute__((__noreturn__)) void late(void);
//--- own.h
#include "compiler.h"
void own(void);
// CHECK-FIXES: {{^}}NO_RETURN void own(void);
//--- vendor.h
#pragma GCC system_header
void vendor_hook(void);
// CHECK-FIXES: {{^}}void vendor_hook(void);
static inline void vendor_halt(void) { __builtin_trap(); }
// CHECK-FIXES: {{^}}static inline void vendor_halt(

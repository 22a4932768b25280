// RUN: %check attr-layout-mismatch
//--- types.h
struct by_target { char c; long l; };
struct same_layout { int a, b; };
struct renamed {
#ifdef WIDE
  int first;
#else
  int reserved;
#endif
};
#ifndef WIDE
#define WIDE 1
#endif
struct used_once { char c[WIDE]; };
struct by_program { char c[WIDE]; };
//--- a.c
// FLAGS: -DWIDE=2 -fshort-enums
#include "types.h"
struct own { char c; } a_own;
struct by_target a1;
struct same_layout a2;
struct renamed a3;
struct used_once a4;
int main(void) { return sizeof(struct by_program); }
//--- b.c
#include "types.h"
struct own { long l; } b_own;
struct same_layout b2;
struct renamed b3;
struct used_once *b4;
int main(void) { return sizeof(struct by_program); }
//--- arm.c
// FLAGS: --target=thumbv7m-none-eabi
#include "types.h"
struct by_target c1;

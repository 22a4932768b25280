// RUN: %check attr-layout-mismatch
//--- begin.h
#pragma pack(push, 1)
//--- end.h
#pragma pack(pop)
//--- fields.inc
char c;
int i;
//--- forms.h
#define BEGIN _Pragma("pack(push, 2)")
#define END _Pragma("pack(pop)")
BEGIN struct by_macro { char c; int i; }; END

#include "begin.h"
struct by_header {
#include "fields.inc"
};
#include "end.h"

#pragma pack(push, all)
#pragma pack(push, 4)
#pragma pack(show)
struct labelled { char c; long l; };
#pragma pack()
#pragma pack(pop, all)

#pragma pack(1)
struct by_zero { char c; int i; };
#pragma pack(0)

// Clang ignores the whole pragma.
#pragma pack(push, 3)
struct ignored { char c; int i; };
//--- wide.h
#pragma pack(1)
struct narrow { char c; int i; };
#pragma pack(8)
//--- main.c
#include "forms.h"
#include "wide.h"
struct unchanged { char c; long l; };

// Nothing follows the end of a source file.
#pragma pack(1)
struct last { char c; int i; };

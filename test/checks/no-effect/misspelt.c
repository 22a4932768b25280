// RUN: %check attr-no-effect --unsafe
struct one { char c; int i; } __attribute__((pakced));
// CHECK: :[[@LINE-1]]:46: warning: unknown attribute 'pakced' is ignored; did you mean 'packed'?
// CHECK-FIXES: struct one { char c; int i; } __attribute__((packed));
struct two { char c; int i; } __attribute__((__packed));
// CHECK: :[[@LINE-1]]:46: warning: unknown attribute '__packed'
// CHECK-FIXES: struct two { char c; int i; } __attribute__((__packed__));
char three[8] __attribute__((used, align(8)));
// CHECK: :[[@LINE-1]]:36: warning: unknown attribute 'align' is ignored; did you mean 'aligned'?
void four(void) __attribute__((no_return));
// CHECK: :[[@LINE-1]]:32: warning: unknown attribute 'no_return' is ignored; did you mean 'noreturn'?

#define FAST __attribute__((secton(".fast")))
// CHECK: :[[@LINE-1]]:29: warning: unknown attribute 'secton'
// CHECK-FIXES: #define FAST __attribute__((section(".fast")))
int five FAST;
// CHECK-NEXT: :[[@LINE-1]]:10: note: the macro is used here
int six FAST;

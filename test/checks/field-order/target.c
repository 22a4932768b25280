// RUN: %check attr-field-order -- --target=thumbv6m-none-eabi -ffreestanding
struct slice { int start; const char *base; int end; };

// CHECK: :[[@LINE+2]]:8: warning: 'struct wide' takes 24 bytes, and would take 16
// CHECK-FIXES: struct wide { int start; int end; long long base; };
struct wide { int start; long long base; int end; };

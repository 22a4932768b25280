// RUN: %check attr-section-discarded --errors
const int table __attribute__((section(".usb"))) = 1;
int packet __attribute__((section(".usb"))) = 1;
// CHECK: [[@LINE-1]]:5: warning: writable 'packet' shares section '.usb' with const 'table', which compilers reject
// CHECK-NEXT: [[@LINE-3]]:11: note: 'table' is here
const char *name __attribute__((section(".hot"))) = "idle";
int changes __attribute__((section(".hot"))) = 1;

// RUN: %check attr-missing-noreturn
#include <stdio.h>
#include <stdlib.h>

static void usage(void) {
  // CHECK: :[[@LINE-1]]:13: warning: 'usage' never returns, but is not declared noreturn [attr-missing-noreturn]
  // CHECK-FIXES: __attribute__((noreturn)) static void usage(void) {
  puts("usage: tool");
  exit(0);
  // CHECK-NEXT: :[[@LINE-1]]:3: note: 'usage' calls 'exit'
}

int main(void) { usage(); }

// RUN: %check attr-field-order --errors
// CHECK: warning: 'struct sample'
// CHECK: :[[@LINE+2]]:{{.*}} note: no fix: this error may hide code that depends on the order
struct sample { char a; int b; char c; };
static struct sample broken = {4, 5, UNKNOWN};

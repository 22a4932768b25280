// RUN: %check attr-field-order
// CHECK: warning: 'Sample'
// CHECK: :[[@LINE+4]]:{{.*}} note: no fix: a list in code that this build skips may initialise it
struct Sample { char a; long b; int c; };
static void show(Sample) {}
void run() {
#ifdef VERBOSE
  show({4, 5, 6});
#endif
}

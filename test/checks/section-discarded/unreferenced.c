// RUN: %check attr-section-discarded
#define IN(name) __attribute__((section(name)))
#define COMMAND(name) static const char *const command_##name IN("commands") = #name

static const int stamp IN(".stamp") = 1;
// CHECK: [[@LINE-1]]:18: warning: nothing refers to 'stamp', so the compiler drops it from section '.stamp'; it needs 'used'
// CHECK-FIXES: {{^}}__attribute__((used)) static const int stamp IN(".stamp") = 1;
static const int serial __attribute__((unused, section(".serial"))) = 1;
// CHECK: [[@LINE-1]]:18: warning: {{.*}} 'unused' only silences the warning, and it needs 'used'
// CHECK-FIXES: {{^}}static const int serial __attribute__((used, section(".serial"))) = 1;
COMMAND(reset);
// CHECK: [[@LINE-1]]:1: warning: nothing refers to 'command_reset'
// CHECK-FIXES: {{^}}__attribute__((used)) COMMAND(reset);
static struct node { struct node *next; } ring IN(".ring") = {&ring};
// CHECK: [[@LINE-1]]:43: warning: nothing refers to 'ring'
static const char measured[4] IN(".measured") = "abc";
// CHECK: [[@LINE-1]]:19: warning: nothing refers to 'measured'
int size(void) {
  static const int local IN(".local") = 1;
  // CHECK: [[@LINE-1]]:20: warning: nothing refers to 'local'
  return sizeof measured;
}

#define KEPT __attribute__((__used__))
static const int marked IN(".marked") = 1;
// CHECK: [[@LINE-1]]:18: warning: nothing refers to 'marked'
// CHECK-FIXES: {{^}}KEPT static const int marked

KEPT static const int kept IN(".kept") = 1;
const int global IN(".global") = 1;
static int fast IN(".fast") = 1;
static int spare IN(".fast") __attribute__((unused)) = 1;
static const int traced IN(".trace") = 1;
static const int dropped_by_macro IN(".ids") __attribute__((unused)) = 1;
static const int in_assembly IN(".assembly") = 1;
static const int aliased IN(".aliased") = 1;
extern const int alias __attribute__((alias("aliased")));
__attribute__((unused)) static void routine(void) IN(".ramfunc");
static void routine(void) {}
#define IF_PRESENT(x) 0

int use(void) {
#ifdef TRACE
  return traced;
#endif
  __asm__("/* in_assembly */");
  return ++fast + IF_PRESENT(dropped_by_macro);
}

// RUN: %check attr-section-discarded
#define IN(name) __attribute__((section(name)))
int next();
struct Registrar { Registrar(); };

const int version IN(".version") = 1;
// CHECK: [[@LINE-1]]:11: warning: nothing refers to 'version', so the compiler drops it
// CHECK-FIXES: {{^}}__attribute__((used)) const int version
extern const int exported IN(".exported") = 1;
static Registrar registrar IN(".objects");
static const int computed IN(".objects") = next();
static int fallback IN(".fallback") = 1;
static int read(int *from = &fallback) { return *from; }
int use() { return read(); }

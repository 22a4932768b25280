// longjmp is known by name, even where its declaration lacks the attribute.
// RUN: %check attr-missing-noreturn -- -ffreestanding
void longjmp(long *, int);
long recovery[16];

void unwind(void) { longjmp(recovery, 1); }
// CHECK: :[[@LINE-1]]:6: warning: 'unwind' never returns
// CHECK: note: no fix: compilers do not know that this call never returns

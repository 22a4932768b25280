// RUN: %check attr-packed-escape -- -fpack-struct=2
struct sample { char tag; short low; int value; };

short *low(struct sample *s) { return &s->low; }
int *value(struct sample *s) { return &s->value; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}has alignment 2
// CHECK: note: 'struct sample' is packed by -fpack-struct

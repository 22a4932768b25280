// RUN: %check attr-field-order -- -fno-strict-aliasing
// Where the bytes are known to be a contract there is no finding. Where they may
// be one, there is no fix.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

struct written { char a; int b; char c; };
struct held { char a; int b; char c; };
struct file { struct held parts[2]; };
struct wrapped { char a; int b; char c; };
struct overlay { char a; int b; char c; };
struct parsed { char a; int b; char c; };
struct copied { char a; int b; char c; };
struct hashed { char a; int b; char c; };
struct compared { char a; int b; char c; };
struct viewed { char a; int b; char c; };
struct device { char a; int b; char c; };
struct shared { char a; int b; char c; };
struct placed { char a; int b; char c; };
struct operand { char a; int b; char c; };
struct control { char a; int b; char c; };

union view { struct viewed fields; uint8_t raw[12]; };
volatile struct shared mailbox;
const struct placed header __attribute__((section(".header")));

static void put(const void *data) { fwrite(data, 12, 1, stdout); }
struct queued { char a; int b; char c; };
static char queue[12];
static void enqueue(const void *data) { memcpy(queue, data, sizeof queue); }
void post(struct queued *q) { enqueue(q); }
static int parse(const void *data) { return ((const struct parsed *)data)->b; }

int silent(struct written *w, struct file *f, struct wrapped *r, char *bytes, struct copied *c,
           struct hashed *h, struct compared *k, struct operand *o, struct control *l) {
  fwrite(w, sizeof *w, 1, stdout);
  fread(f, sizeof *f, 1, stdin);
  put(r);
  memcpy(bytes, c, sizeof *c);
  __asm__("" : : "r"(o));
  ioctl(0, 1, l);
  return ((struct overlay *)bytes)->b + parse(bytes) + ((unsigned char *)h)[4] +
         memcmp(k, k + 1, sizeof *k) + ((struct device *)0x4000)->b;
}

void elsewhere(void *);
struct node { void *data; };

// CHECK: warning: 'struct unknown'
// CHECK: :[[@LINE+2]]:{{.*}} note: no fix: its address is passed to 'elsewhere', whose body is not in sight
struct unknown { char a; int b; char c; };
void leak(struct unknown *u) { elsewhere(u); }

// CHECK: warning: 'struct contained'
// CHECK: :[[@LINE+2]]:{{.*}} note: no fix: its address is kept in a 'void *'
struct contained { char a; int b; char c; };
void keep(struct node *n, struct contained *c) { n->data = c; }

// CHECK: warning: 'struct received'
// CHECK: :[[@LINE+2]]:{{.*}} note: no fix: it is laid over memory whose contents we cannot trace
struct received { char a; int b; char c; };
int on_data(void *data, size_t size) { return ((struct received *)data)->b; }

// CHECK: warning: 'struct variant'
// CHECK: :[[@LINE+2]]:{{.*}} note: no fix: it shares this union with another view
struct variant { char a; int b; char c; };
union event { struct variant v; struct { char a; int b; } common; };

// CHECK: warning: 'struct twin'
// CHECK: :[[@LINE+3]]:{{.*}} note: no fix: it is cast to or from another type
struct twin { char a; int b; char c; };
struct prefix { char a; int b; };
int pun(struct twin *t) { return ((struct prefix *)t)->b; }

// CHECK: warning: 'struct exported'
// CHECK: :[[@LINE+3]]:{{.*}} note: no fix: it is passed to a function that another file defines
struct exported { char a; int b; char c; };
void in_assembly(struct exported *);
void call(struct exported *e) { in_assembly(e); }

// CHECK: warning: 'struct global'
// CHECK: note: unsafe fix
struct global { char a; int b; char c; } visible;

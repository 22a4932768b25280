// RUN: %check attr-alias-mismatch
struct Port { int read(); };
int Port::read() { return 0; }
namespace io { void put(int &) {} }

extern "C" {
int port_read(Port *) __attribute__((alias("_ZN4Port4readEv")));
void io_put(int *) __attribute__((alias("_ZN2io3putERi")));
int no_port() __attribute__((alias("_ZN4Port4readEv")));
// CHECK: [[@LINE-1]]:5: warning: alias 'no_port' takes 0 parameters, but its target 'read' takes 1 parameter
}

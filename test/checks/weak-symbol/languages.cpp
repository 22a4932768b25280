// RUN: %check attr-weak-symbol --whole
//--- app.cpp
#include "shared.h"
void on_timer() {}
// CHECK: [[@LINE-1]]:6: warning: 'on_timer' does not override the weak 'on_timer', because it has C++ linkage
// CHECK: note: {{.*}}add extern "C"
// CHECK-FIXES: {{^}}extern "C" void on_timer() {}
extern void on_uart(int);
void on_uart(int) {}
// CHECK: [[@LINE-1]]:6: warning: 'on_uart' does not override
// CHECK-FIXES: {{^}}extern "C" void on_uart(int);
// CHECK-FIXES-NEXT: {{^}}extern "C" void on_uart(int) {}
void on_dma() {}
// CHECK: [[@LINE-1]]:6: warning: 'on_dma' does not override
// CHECK: shared.h:{{.*}} this declaration needs extern "C" too
// CHECK-FIXES: {{^}}void on_dma() {}
namespace { void on_adc() {} }
// CHECK: [[@LINE-1]]:18: warning: 'on_adc' {{.*}} internal linkage
const int limit = 3;
// CHECK: [[@LINE-1]]:11: warning: 'limit' {{.*}} internal linkage
void on_error(unsigned) {}
// CHECK: [[@LINE-1]]:6: warning: 'on_error' {{.*}} its parameters differ, so it is an overload
extern "C" void on_reset() {}
// CHECK: [[@LINE-1]]:17: warning: 'on_reset' {{.*}} the weak one has C++ linkage

struct Spi { static void on_spi(); };
void Spi::on_spi() {}
void on_spi(Spi &) {}
void radio::on_spi() {}
void on_i2c() {}
int main() { on_i2c(); }
//--- defaults.c
#define WEAK __attribute__((weak))
WEAK void on_timer(void) {}
WEAK void on_uart(int byte) {}
WEAK void on_dma(void) {}
WEAK void on_adc(void) {}
WEAK void on_spi(void) {}
WEAK void on_i2c(void) {}
WEAK const int limit = 1;
//--- more.cpp
__attribute__((weak)) void on_error(int) {}
__attribute__((weak)) void on_reset() {}
//--- shared.h
void on_dma(void);
namespace radio { void on_spi(); }

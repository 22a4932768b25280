// RUN: %check attr-weak-symbol --whole
//--- app.c
float level(void) { return 1; }
// CHECK: [[@LINE-1]]:7: warning: 'level' returns 'float', but the weak definition that it replaces returns 'int'
// CHECK-NEXT: defaults.c:{{.*}} note: the weak definition is here
void send(long long byte) {}
// CHECK: [[@LINE-1]]:6: warning: 'send' takes 'long long', but {{.*}} takes 'int' as parameter 1
void tick(int count) {}
// CHECK: [[@LINE-1]]:6: warning: 'tick' takes 1 parameter, but {{.*}} takes 0 parameters
char timeout = 1;
// CHECK: [[@LINE-1]]:6: warning: 'timeout' is 'char' of 1 byte, but {{.*}} is 'int' of 4 bytes
int state;
// CHECK: [[@LINE-1]]:5: warning: 'state' is an object, but {{.*}} is a function
char buffer[16];
// CHECK: [[@LINE-1]]:6: warning: 'buffer' is an array of 'char' of 16 bytes, but {{.*}} 64 bytes
const int pins[] = {1};
// CHECK: [[@LINE-1]]:11: warning: 'pins' is an array
// CHECK: note: the compiler assumes the weak one's length here
const char *const names[] = {"a", 0};
// CHECK: [[@LINE-1]]:19: warning: 'names' is an array
const int baud = 2, unread = 2, guarded = 2;
const char version[] = "1.2.3";
typedef unsigned word;
word write_all(const void *data, const word size) { return size; }
void old_style(int value) {}

static void done(int channel) {}
// CHECK: [[@LINE-1]]:13: warning: 'done' does not override the weak 'done', because it has internal linkage
void Systick_Handler(void) {}
// CHECK: [[@LINE-1]]:6: warning: 'Systick_Handler' does not override the weak 'SysTick_Handler', because the names differ in letter case
void Optional_hook(void) {}
// CHECK: [[@LINE-1]]:6: warning: 'Optional_hook' does not override the weak 'optional_hook'
// CHECK: note: so nothing defines what is called here

// These only resemble overrides.
static void idle(void) {}
void uart_handler(void) {}
void Timer1_Handler(void) {}
static void wake(void) {}
__attribute__((constructor)) static void prepare(void) {}
int spi_handler(int bus) { return bus; }
void use(void) {
  idle();
  uart_handler();
#ifdef LOW_POWER
  wake();
#endif
}
//--- defaults.c
#define WEAK __attribute__((weak))
WEAK int level(void) { return 0; }
WEAK void send(int byte) {}
WEAK void tick(void) {}
WEAK int timeout;
WEAK void state(void) {}
WEAK char buffer[64];
WEAK const int pins[] = {1, 2};
WEAK const char *const names[] = {0};
WEAK const int baud = 1;
// CHECK: [[@LINE-1]]:16: warning: GCC folds the weak constant 'baud' into this file, which so ignores the override
WEAK const int unread = 1, alone = 1;
WEAK const volatile int guarded = 1;
WEAK const char version[] = "dev";
WEAK int write_all(char *data, int size) { return 0; }
WEAK void old_style() {}
WEAK void done(int channel) {}
WEAK void SysTick_Handler(void) {}
WEAK void idle(void) {}
WEAK void UART_Handler(void) {}
WEAK void Timer0_Handler(void) {}
WEAK void wake(void) {}
WEAK void prepare(void) {}
WEAK void SPI_Handler(void) {}
WEAK void optional_hook(void);

int main(int count, char **words) {
  optional_hook();
  return sizeof pins + !names[count] + baud + alone + guarded + !&unread + write_all((char *)version, 1);
}
